#include "format/json_items.h"

#include "base/bounds.h"

#include <math.h>

static step_t step_of(bool succeeded)
{
    return succeeded ? STEP_DONE : STEP_FAILED;
}

static step_t enter(json_reader_t *reader, json_place_t place)
{
    reader->scanner.at++;
    reader->place = place;
    reader->turn = AFTER_OPENING;
    return STEP_DONE;
}

static bool refuse_duplicate(json_reader_t *reader, text_t key)
{
    return refuse(reader->sheet->scope, 400, "invalid_json",
                  "The body has the duplicate object key \"%.*s\". Give each key once.",
                  SHOWN(key));
}

static size_t find_column(const sheet_t *sheet, text_t key, bool in_records)
{
    for (size_t i = 0; i < sheet_width(sheet); i++) {
        const column_t *column = sheet_column(sheet, i);
        if (column->origin != FROM_INDEX && (column->origin == FROM_RECORDS) == in_records &&
            text_equals(sheet_header(sheet, column), key))
            return i;
    }
    return FID_NOWHERE;
}

/* Until the request ends, an option may yet name any column. Bare records have no options. */
static column_t *add_column(json_reader_t *reader, text_t key, origin_t origin)
{
    sheet_t *sheet = reader->sheet;
    keep_t keep = sheet_keep_for(&reader->naming, key,
                                 reader->outermost == IN_REQUEST ? KEEP_EITHER : KEEP_NOTHING);
    reader->column = sheet_width(sheet);
    reader->kept_columns += keep != KEEP_NOTHING;
    return sheet_add_header(sheet, key) ? sheet_add_column(sheet, origin, keep) : NULL;
}

/* Refuses a sheet whose missing cells would take far more memory than the body's own bytes. */
static bool may_pad(json_reader_t *reader, size_t cells)
{
    return cells <= reader->bytes_seen + MAX_ITEM_VALUES ||
           refuse(reader->sheet->scope, 422, "limit_exceeded",
                  "Nearly all of the cells are absent: the limit is %d more cells than the body "
                  "has bytes. Leave out the rows and the keys that hold nothing.",
                  MAX_ITEM_VALUES);
}

/* 1 and 1.0 are one number, and so one label. From 2^53 up, a double would lose digits. */
static bool needs_respelling(const value_t *value)
{
    if (value->kind != VALUE_NUMBER || fabs(value->number) >= 0x1p53)
        return false;
    for (size_t i = 0; i < value->text.length; i++)
        if (!is_digit(value->text.bytes[i]))
            return true;
    return false;
}

/* A null in a column of vectors stands for many numbers. */
static step_t add_value(json_reader_t *reader, column_t *column, const value_t *sent)
{
    value_t value = *sent;
    char digits[NUMBER_SIZE];
    double number;
    if (column->keep == KEEP_LABELS && needs_respelling(&value))
        value.text = text_between(digits, number_write(value.number, digits));
    /* Words under a header of numbers may yet be named as labels. */
    if (column->keep == KEEP_NUMBERS && value.kind == VALUE_STRING &&
        reader->outermost == IN_REQUEST && column->rows == 0 &&
        cell_read(value.text, &number) == CELL_WORD)
        column->keep = KEEP_EITHER;
    reader->turn = AFTER_ITEM;
    return step_of(sheet_allows_rows(reader->sheet, column->rows + 1) &&
                   (!column->shape.width || may_pad(reader, column->rows * column->shape.width)) &&
                   column_add(column, reader->sheet->scope, &value));
}

/* ---- The top-level object ---- */

static step_t read_option(json_reader_t *reader, const option_t *option)
{
    step_t step = options_read_json(reader->parser, option, &reader->scanner);
    if (step == STEP_DONE)
        reader->turn = AFTER_ITEM;
    return step;
}

/* Reads the value first, so that broken syntax is reported as such. */
static step_t refuse_records(json_reader_t *reader)
{
    value_t value;
    scope_t *scope = reader->sheet->scope;
    step_t step = scan_value(&reader->scanner, &value);
    if (step != STEP_DONE)
        return step;
    refuse(scope, 422, "invalid_value",
           "Rows must be an array of records, such as [{\"id\": \"a\", \"z\": 1.5}]. Send a column "
           "under its name, such as {\"z\": [1.5, -0.2]}.");
    if (reader->place == IN_LINES)
        return step_of(sheet_locate(reader->sheet, NULL, reader->sheet->rows));
    if (!reader->sheet->is_bare_array)
        refusal_at_key(scope, text_of("rows"));
    return step_of(reader->place == IN_RECORDS && refusal_at_index(scope, reader->sheet->rows));
}

static step_t open_column(json_reader_t *reader, text_t key)
{
    sheet_t *sheet = reader->sheet;
    size_t rows = sheet_width(sheet) ? sheet_column(sheet, sheet_width(sheet) - 1)->rows : 0;
    column_t *column = add_column(reader, key, FROM_ARRAY);
    /* It should be as long as the column before it. */
    if (!column || (column->keep == KEEP_NUMBERS &&
                    !buffer_reserve(&column->numbers, sheet->scope, rows * sizeof(double))))
        return STEP_FAILED;
    return enter(reader, IN_COLUMN);
}

static step_t open_frame(json_reader_t *reader, text_t key)
{
    sheet_t *sheet = reader->sheet;
    if (reader->index_column == FID_NOWHERE) {
        reader->index_column = sheet_width(sheet);
        if (!sheet_add_header(sheet, text_of("")) ||
            !sheet_add_column(sheet, FROM_INDEX, KEEP_LABELS))
            return STEP_FAILED;
    }
    return add_column(reader, key, FROM_FRAME) ? enter(reader, IN_FRAME) : STEP_FAILED;
}

static step_t read_constant(json_reader_t *reader, text_t key)
{
    value_t value;
    step_t step = scan_value(&reader->scanner, &value);
    if (step != STEP_DONE)
        return step;
    column_t *column = add_column(reader, key, FROM_CONSTANT);
    return column ? add_value(reader, column, &value) : STEP_FAILED;
}

static step_t read_member(json_reader_t *reader)
{
    text_t key;
    step_t step = scan_key(&reader->scanner, &key);
    if (step != STEP_DONE)
        return step;
    char opener = *reader->scanner.at;
    const option_t *option = option_find(key);
    if (option && option->choices && alias_find(key).role != ROLE_NONE &&
        !scan_sees_string(reader->scanner))
        option = NULL; /* "effect": "ratio" is an option, and "effect": [0.2] a column */
    if ((option && options_in_body(reader->parser, option)) ||
        (reader->has_records && text_is(key, "rows")) ||
        find_column(reader->sheet, key, false) != FID_NOWHERE)
        return step_of(refuse_duplicate(reader, key));
    /* A data frame may well have a column called "method" or "level". */
    if (option && (opener != '{' || option->kind == OPTION_TREE))
        return read_option(reader, option);
    if (text_is(key, "rows")) {
        reader->has_records = opener == '[';
        return reader->has_records ? enter(reader, IN_RECORDS) : refuse_records(reader);
    }
    if (opener == '[')
        return open_column(reader, key);
    return opener == '{' ? open_frame(reader, key) : read_constant(reader, key);
}

/* ---- Columns ---- */

/* The bulk of most requests: numbers that are each followed by a comma. */
static bool read_plain_numbers(json_reader_t *reader, column_t *column)
{
    scanner_t *scanner = &reader->scanner;
    while (column->rows < reader->sheet->max_rows && scan_blanks(scanner)) {
        double number;
        const char *stop = scan_number(scanner->at, scanner->end, &number);
        if (!stop || *stop != ',')
            break;
        if (!column_add_number(column, scanner->scope, number))
            return false;
        scanner->at = stop + 1;
        reader->turn = AFTER_COMMA;
    }
    return true;
}

static step_t read_cell(json_reader_t *reader)
{
    column_t *column = sheet_column(reader->sheet, reader->column);
    size_t rows = column->rows;
    if (column->keep == KEEP_NUMBERS && !column->shape.width && !read_plain_numbers(reader, column))
        return STEP_FAILED;
    if (column->rows > rows)
        return STEP_DONE;
    value_t value;
    step_t step = scan_value(&reader->scanner, &value);
    return step == STEP_DONE ? add_value(reader, column, &value) : step;
}

/* The first column of a frame gives the index, and the others must repeat it. */
static bool take_index_key(json_reader_t *reader, const column_t *column, text_t key)
{
    sheet_t *sheet = reader->sheet;
    column_t *index = sheet_column(sheet, reader->index_column);
    if (column == index + 1)
        return column_add_text(index, sheet->scope, key);
    if (column->rows < index->rows &&
        text_equals(key, labels_get(&index->labels, column->rows).text))
        return true;
    refuse(sheet->scope, 422, "invalid_value",
           "\"%.*s\" does not have the keys of \"%.*s\" in the same order. Send columns as arrays, "
           "or records: in pandas, to_json(orient=\"records\").",
           SHOWN(sheet_header(sheet, column)), SHOWN(sheet_header(sheet, index + 1)));
    return sheet_locate(sheet, column, FID_NOWHERE);
}

static step_t scan_member(scanner_t *scanner, text_t *key, value_t *value)
{
    step_t step = scan_key(scanner, key);
    return step == STEP_DONE ? scan_value(scanner, value) : step;
}

static step_t read_frame_cell(json_reader_t *reader)
{
    text_t key;
    value_t value;
    step_t step = scan_member(&reader->scanner, &key, &value);
    if (step != STEP_DONE)
        return step;
    column_t *column = sheet_column(reader->sheet, reader->column);
    return take_index_key(reader, column, key) ? add_value(reader, column, &value) : STEP_FAILED;
}

static bool check_index(json_reader_t *reader, const column_t *index)
{
    scope_t *scope = reader->sheet->scope;
    if (index->flaw.row != FID_NOWHERE)
        return refuse(scope, 422, "limit_exceeded", "The key that starts \"%s\" %s.",
                      index->flaw.text, index->flaw.complaint);
    distinct_t keys;
    bool is_sound = distinct_init(&keys, scope, &index->labels, index->rows);
    for (size_t row = 0; is_sound && row < index->rows; row++) {
        uint32_t number;
        is_sound =
            distinct_number(&keys, scope, row, &number) &&
            (number == row || refuse_duplicate(reader, labels_get(&index->labels, row).text));
    }
    distinct_free(&keys, scope);
    return is_sound;
}

/* ---- Records ---- */

static step_t open_record(json_reader_t *reader)
{
    if (!scan_blanks(&reader->scanner) || *reader->scanner.at != '{')
        return refuse_records(reader);
    reader->column = 0;
    return sheet_allows_rows(reader->sheet, reader->sheet->rows + 1) ? enter(reader, IN_RECORD)
                                                                     : STEP_FAILED;
}

static column_t *record_column(json_reader_t *reader, text_t key)
{
    sheet_t *sheet = reader->sheet;
    if (reader->column < sheet_width(sheet)) {
        column_t *likely = sheet_column(sheet, reader->column);
        if (likely->origin == FROM_RECORDS && text_equals(sheet_header(sheet, likely), key))
            return likely;
    }
    reader->column = find_column(sheet, key, true);
    if (reader->column != FID_NOWHERE)
        return sheet_column(sheet, reader->column);
    return add_column(reader, key, FROM_RECORDS);
}

/* Fills in the rows that lacked the column's key. */
static bool catch_up(json_reader_t *reader, column_t *column)
{
    sheet_t *sheet = reader->sheet;
    if (column->rows == sheet->rows)
        return true;
    enum { WIDEST_SPARE_GAP = 16 };
    if (column->is_spare && sheet->rows - column->rows > WIDEST_SPARE_GAP)
        sheet_drop_column(sheet, column);
    return may_pad(reader, sheet->rows * (reader->kept_columns + column->shape.width)) &&
           column_pad(column, sheet->scope, sheet->rows);
}

static step_t read_record_cell(json_reader_t *reader)
{
    text_t key;
    value_t value;
    step_t step = scan_member(&reader->scanner, &key, &value);
    if (step != STEP_DONE)
        return step;
    column_t *column = record_column(reader, key);
    if (!column)
        return STEP_FAILED;
    reader->column++;
    if (column->rows > reader->sheet->rows)
        return step_of(refuse_duplicate(reader, key));
    return catch_up(reader, column) ? add_value(reader, column, &value) : STEP_FAILED;
}

step_t json_read_item(json_reader_t *reader)
{
    switch (reader->place) {
    case IN_COLUMN:
        return read_cell(reader);
    case IN_FRAME:
        return read_frame_cell(reader);
    case IN_RECORDS:
    case IN_LINES:
        return open_record(reader);
    case IN_RECORD:
        return read_record_cell(reader);
    default:
        return read_member(reader);
    }
}

bool json_close_place(json_reader_t *reader)
{
    sheet_t *sheet = reader->sheet;
    if (reader->place == IN_RECORD)
        sheet_end_row(sheet);
    if (reader->place == IN_FRAME && reader->column == reader->index_column + 1)
        return check_index(reader, sheet_column(sheet, reader->index_column));
    bool ends_records = reader->place == IN_RECORDS || reader->place == IN_LINES;
    for (size_t i = 0; ends_records && i < sheet_width(sheet); i++)
        if (sheet_column(sheet, i)->origin == FROM_RECORDS &&
            !catch_up(reader, sheet_column(sheet, i)))
            return false;
    return true;
}
