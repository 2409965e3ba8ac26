#include "json/reader.h"

static const struct {
    char closer;
    json_place_t outer;
} places[] = {[IN_REQUEST] = {'}', AFTER_BODY},
              [IN_COLUMN] = {']', IN_REQUEST},
              [IN_FRAME] = {'}', IN_REQUEST},
              [IN_RECORDS] = {']', IN_REQUEST},
              [IN_RECORD] = {'}', IN_RECORDS}};

void json_reader_init(json_reader_t *reader, sheet_t *sheet, options_t *options)
{
    *reader = (json_reader_t){.sheet = sheet,
                              .options = options,
                              .scanner = {.scope = sheet->scope, .scratch.scope = sheet->scope},
                              .index_column = FID_NOWHERE};
}

void json_reader_free(json_reader_t *reader)
{
    arena_free(&reader->scanner.scratch);
    parts_free(&reader->parts, reader->sheet->scope);
}

static step_t open_body(json_reader_t *reader)
{
    reader->sheet->is_bare_array = *reader->scanner.at++ == '[';
    reader->place = reader->sheet->is_bare_array ? IN_RECORDS : IN_REQUEST;
    reader->turn = AFTER_OPENING;
    return STEP_DONE;
}

static step_t close_place(json_reader_t *reader)
{
    if (!reader->options && reader->place != IN_RECORD)
        return STEP_FAILED; /* a part holds whole rows and nothing else */
    if (!json_close_place(reader))
        return STEP_FAILED;
    bool ends_body = reader->place == IN_RECORDS && reader->sheet->is_bare_array;
    reader->place = ends_body ? AFTER_BODY : places[reader->place].outer;
    reader->turn = AFTER_ITEM;
    reader->scanner.at++;
    return STEP_DONE;
}

static step_t take_item(json_reader_t *reader)
{
    const char *first = reader->scanner.at;
    step_t step = json_read_item(reader);
    if (step == STEP_NEEDS_MORE)
        reader->scanner.at = first;
    if (reader->scanner.scratch.used)
        arena_reset(&reader->scanner.scratch);
    return step;
}

static step_t take_step(json_reader_t *reader)
{
    scanner_t *scanner = &reader->scanner;
    bool has_text = scan_blanks(scanner);
    if (reader->place == AFTER_BODY)
        return has_text ? scan_refuse(scanner, "[] ") : STEP_NEEDS_MORE;
    if (!has_text && !scanner->last)
        return STEP_NEEDS_MORE;
    if (reader->place == BEFORE_BODY)
        return open_body(reader);
    char closer = places[reader->place].closer;
    if (has_text && *scanner->at == closer && reader->turn != AFTER_COMMA)
        return close_place(reader);
    if (reader->turn == AFTER_ITEM) {
        if (!has_text || *scanner->at != ',')
            return scan_refuse(scanner, closer == ']' ? "[0 " : "{\"\":0 ");
        scanner->at++;
        reader->turn = AFTER_COMMA;
    }
    return take_item(reader);
}

/* ---- Long arrays, on several threads ---- */

static const char *find_item(const void *whole, text_t text)
{
    const json_reader_t *reader = whole;
    bool in_records = reader->place == IN_RECORDS;
    const char *found = in_records ? memmem(text.bytes, text.length, "},", 2)
                                   : memchr(text.bytes, ',', text.length);
    return found ? found + 1 + in_records : NULL;
}

static bool read_part(const void *whole, part_t *part)
{
    const json_reader_t *model = whole;
    json_reader_t reader;
    json_reader_init(&reader, &part->sheet, NULL);
    reader.place = model->place;
    reader.turn = AFTER_COMMA;
    reader.column = model->column;
    reader.kept_columns = model->kept_columns;
    reader.bytes_seen = part->text.length;
    reader.scanner.at = part->text.bytes;
    reader.scanner.end = text_end(part->text);
    step_t step = STEP_DONE;
    while (step == STEP_DONE)
        step = take_step(&reader);
    json_reader_free(&reader);
    return step == STEP_NEEDS_MORE && !scan_blanks(&reader.scanner) &&
           reader.place == model->place && reader.turn == AFTER_COMMA;
}

static bool is_between_rows(const json_reader_t *reader)
{
    return reader->place == IN_RECORDS ||
           (reader->place == IN_COLUMN &&
            !sheet_column(reader->sheet, reader->column)->shape.width);
}

static bool read_in_parts(json_reader_t *reader)
{
    scanner_t *scanner = &reader->scanner;
    if (reader->turn == AFTER_ITEM && scan_blanks(scanner) && *scanner->at == ',') {
        scanner->at++;
        reader->turn = AFTER_COMMA;
    }
    text_t text = text_between(scanner->at, scanner->end);
    if (reader->turn != AFTER_COMMA)
        return true;
    if (reader->place == IN_RECORDS &&
        !json_may_pad(reader, reader->sheet->rows * reader->kept_columns))
        return false;
    const part_reader_t part_reader = {reader, find_item, read_part};
    bool read = parts_read(&reader->parts, reader->sheet, &part_reader, &text, NULL);
    scanner->at = text.bytes;
    return read;
}

/* Parts are tried once for each piece, so that wrong cuts can at most double the work. */
static step_t take_steps(json_reader_t *reader)
{
    bool tried_parts = false;
    step_t step = STEP_DONE;
    while (step == STEP_DONE) {
        if (!tried_parts && reader->turn != AFTER_OPENING && is_between_rows(reader)) {
            tried_parts = true;
            if (!read_in_parts(reader))
                return STEP_FAILED;
        }
        step = take_step(reader);
    }
    return step;
}

static void count_lines(json_reader_t *reader, text_t text)
{
    for (const char *found; (found = memchr(text.bytes, '\n', text.length));) {
        text = text_between(found + 1, text_end(text));
        reader->line++;
        reader->line_bytes = 0;
    }
    reader->line_bytes += text.length;
}

bool json_read(json_reader_t *reader, text_t *text, bool last)
{
    scanner_t *scanner = &reader->scanner;
    const char *comma = last ? NULL : memrchr(text->bytes, ',', text->length);
    scanner->at = text->bytes;
    scanner->end = last ? text_end(*text) : comma ? comma + 1 : text->bytes;
    scanner->last = last;
    reader->bytes_seen += (size_t)(scanner->end - scanner->at);
    step_t step = take_steps(reader);
    reader->bytes_seen -= (size_t)(scanner->end - scanner->at);
    count_lines(reader, text_between(text->bytes, scanner->at));
    *text = text_between(scanner->at, text_end(*text));
    problem_t *problem = &scanner->scope->problem;
    if (problem->status == 400) {
        problem->line = reader->line + 1;
        problem->column = reader->line_bytes + 1;
        refusal_add(scanner->scope, " See line %zu, column %zu.", problem->line, problem->column);
    }
    return step != STEP_FAILED;
}
