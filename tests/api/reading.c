#include "reading.h"

#include "exchange.h"
#include "request/body.h"
#include "json/value.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    test_host_t host;
    scope_t scope;
    option_parser_t parser;
    sheet_t sheet;
    bool succeeded;
} reading_t;

static void read_body(reading_t *reading, text_t text, size_t piece)
{
    test_host_init(&reading->host, false);
    scope_init(&reading->scope, &reading->host.host);
    options_init(&reading->parser, &reading->scope);
    reading->sheet = (sheet_t){
        .scope = &reading->scope, .naming = &reading->parser.settings.naming, .max_rows = 1000000};
    body_t body;
    bool ok =
        body_open(&body, &(api_request_t){.max_body = 1 << 30}, &reading->sheet, &reading->parser);
    do {
        size_t length = piece < text.length ? piece : text.length;
        char *copy = exact_copy(text.bytes, length);
        text = text_after(text, length);
        ok = ok && body_feed(&body, (text_t){copy, length}, !text.length);
        free(copy);
    } while (ok && text.length);
    body_free(&body);
    REQUIRE(ok != scope_has_failed(&reading->scope));
    reading->succeeded = ok;
}

static void reading_free(reading_t *reading)
{
    sheet_free(&reading->sheet);
    options_free(&reading->parser);
    REQUIRE(reading->host.in_use == 0);
}

static bool same_bytes(const buffer_t *a, const buffer_t *b)
{
    return text_equals(buffer_text(a), buffer_text(b));
}

static void require_same_sheet(const sheet_t *a, const sheet_t *b)
{
    REQUIRE(a->rows == b->rows && sheet_width(a) == sheet_width(b));
    REQUIRE(same_bytes(&a->headers.bytes, &b->headers.bytes));
    REQUIRE(same_bytes(&a->line_marks, &b->line_marks));
    for (size_t i = 0; i < sheet_width(a); i++) {
        const column_t *x = sheet_column(a, i), *y = sheet_column(b, i);
        REQUIRE(x->rows == y->rows && x->keep == y->keep && x->flaw.row == y->flaw.row);
        REQUIRE(memcmp(x->first_row, y->first_row, sizeof x->first_row) == 0);
        REQUIRE(same_bytes(&x->numbers, &y->numbers) && x->labels.widest == y->labels.widest);
        REQUIRE(same_bytes(&x->labels.bytes, &y->labels.bytes));
        REQUIRE(same_bytes(&x->labels.ends, &y->labels.ends));
        REQUIRE(same_bytes(&x->labels.codes, &y->labels.codes));
    }
}

void require_same_in_pieces(text_t body, size_t piece)
{
    reading_t whole, cut;
    read_body(&whole, body, SIZE_MAX);
    read_body(&cut, body, piece);
    const problem_t *a = &whole.scope.problem, *b = &cut.scope.problem;
    REQUIRE(whole.succeeded == cut.succeeded);
    if (whole.succeeded)
        require_same_sheet(&whole.sheet, &cut.sheet);
    else if (strcmp(a->code, "invalid_encoding") != 0) /* which is found ahead of the reader */
        REQUIRE(strcmp(a->code, b->code) == 0 && a->line == b->line && a->column == b->column);
    reading_free(&whole);
    reading_free(&cut);
}

/* ---- Against Jansson ---- */

enum { AS_THE_SERVER = JSON_DECODE_INT_AS_REAL | JSON_REJECT_DUPLICATES };

static void require_same_label(label_t label, const json_t *value)
{
    if (json_is_string(value)) {
        REQUIRE(label.kind >= LABEL_PLAIN && text_equals(label.text, json_text(value)));
    } else if (label.kind == LABEL_LITERAL) {
        json_t *read = json_loadb(label.text.bytes, label.text.length,
                                  JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL, NULL);
        REQUIRE(json_equal(read, value));
        json_decref(read);
    } else {
        REQUIRE(label.kind == LABEL_NULL && (!value || json_is_null(value)));
    }
}

static void require_same_number(double number, const json_t *value)
{
    if (json_is_number(value))
        REQUIRE(number == json_number_value(value) &&
                !signbit(number) == !signbit(json_number_value(value)));
    else if (!json_is_string(value) &&
             !json_is_boolean(value)) /* which the reader of cells judges */
        REQUIRE(isnan(number) && (!value || json_is_null(value)));
}

static void require_same_cell(const column_t *column, size_t row, const json_t *value)
{
    const double *numbers = column->numbers.data;
    size_t width = column->shape.width, side = json_array_size(value);
    if (column->keep == KEEP_LABELS)
        require_same_label(labels_get(&column->labels, row), value);
    else if (!width)
        require_same_number(numbers[row], value);
    else
        REQUIRE(!json_is_number(value) &&
                (!side || width == (column->shape.is_matrix ? side * side : side)));
    for (size_t i = 0; side && i < width; i++)
        require_same_number(numbers[row * width + i],
                            column->shape.is_matrix
                                ? json_array_get(json_array_get(value, i / side), i % side)
                                : json_array_get(value, i));
}

static void require_same_column(const sheet_t *sheet, const column_t *column, json_t *body)
{
    text_t key = sheet_header(sheet, column);
    json_t *records = json_is_array(body) ? body : json_object_get(body, "rows");
    json_t *member = json_object_getn(body, key.bytes, key.length);
    void *entry = json_object_iter(member);
    REQUIRE(column->rows == (column->origin == FROM_RECORDS ? json_array_size(records)
                             : column->origin == FROM_ARRAY ? json_array_size(member)
                             : column->origin == FROM_FRAME ? json_object_size(member)
                                                            : 1));
    for (size_t row = 0;
         column->keep != KEEP_NOTHING && row < column->rows && row < column->flaw.row; row++) {
        const json_t *value =
            column->origin == FROM_RECORDS
                ? json_object_getn(json_array_get(records, row), key.bytes, key.length)
            : column->origin == FROM_ARRAY ? json_array_get(member, row)
            : column->origin == FROM_FRAME ? json_object_iter_value(entry)
                                           : member;
        require_same_cell(column, row, value);
        entry = json_object_iter_next(member, entry);
    }
}

/* A stored fit is read with its numbers lifted out. Written again, it is what Jansson read. */
static void require_same_tree(text_t text, const json_t *expected)
{
    scope_t scope;
    scope_init(&scope, NULL);
    scanner_t scanner = scanner_over(&scope, text);
    fid_arena_t arena = {0};
    const fid_value_t *tree;
    if (value_scan(&scanner, &arena, &tree) == STEP_DONE && !scan_blanks(&scanner)) {
        writer_t measure = {0};
        value_write(tree, &measure);
        writer_t out = {.bytes = fid_arena_take(&arena, measure.length, 1)};
        value_write(tree, &out);
        json_t *written = json_loadb(out.bytes, out.length, JSON_DECODE_INT_AS_REAL, NULL);
        REQUIRE(json_equal(written, expected));
        json_decref(written);
    } else {
        REQUIRE(!expected || strcmp(scope.problem.code, "limit_exceeded") == 0);
    }
    fid_arena_free(&arena);
    scanner_free(&scanner);
}

/* NDJSON, as an array of its records; NULL if one is broken, or is no record. */
static json_t *load_lines(text_t body)
{
    json_t *records = json_array();
    for (body = text_trim(body); records && body.length; body = text_trim(body)) {
        json_error_t error;
        json_t *record =
            json_loadb(body.bytes, body.length, AS_THE_SERVER | JSON_DISABLE_EOF_CHECK, &error);
        if (json_array_append_new(records, record) != 0 || !json_is_object(record)) {
            json_decref(records);
            return NULL;
        }
        body = text_after(body, (size_t)error.position);
    }
    return records;
}

bool require_same_as_jansson(text_t body)
{
    reading_t reading;
    read_body(&reading, body, SIZE_MAX);
    /* Jansson passes over a NUL that follows a number, which JSON does not allow. */
    bool has_lines = reading.sheet.locate == sheet_locate_by_line;
    json_t *tree = memchr(body.bytes, '\0', body.length) ? NULL
                   : has_lines                           ? load_lines(body)
                               : json_loadb(body.bytes, body.length, AS_THE_SERVER, NULL);
    REQUIRE(tree ? reading.scope.problem.status != 400 : !reading.succeeded);
    for (size_t i = 0; reading.succeeded && i < sheet_width(&reading.sheet); i++)
        if (sheet_column(&reading.sheet, i)->origin != FROM_INDEX)
            require_same_column(&reading.sheet, sheet_column(&reading.sheet, i), tree);
    if (!has_lines)
        require_same_tree(body, tree);
    json_decref(tree);
    reading_free(&reading);
    return reading.succeeded;
}
