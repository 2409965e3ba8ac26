/* JSON, and NDJSON, which has one record a line. This file follows the brackets and commas, and
 * json_items.c reads what stands between them. */
#include "format/format.h"
#include "format/json_items.h"
#include "format/json_writer.h"

static const struct {
    char closer;
    json_place_t outer;
} places[] = {[IN_REQUEST] = {'}', AFTER_BODY},
              [IN_COLUMN] = {']', IN_REQUEST},
              [IN_FRAME] = {'}', IN_REQUEST},
              [IN_RECORDS] = {']', IN_REQUEST},
              [IN_RECORD] = {'}', IN_RECORDS}};

static bool accepts_json(text_t opening)
{
    char first = text_trim(opening).bytes[0];
    return first == '{' || first == '[';
}

/* No single JSON value has a line that closes an object above one that opens another. */
static bool accepts_lines(text_t opening)
{
    text_t rest = text_trim(opening), first = text_take(&rest, '\n');
    return rest.bytes && first.bytes[0] == '{' && text_end(first)[-1] == '}' &&
           text_opens_with(text_trim(rest), "{");
}

static void open_json(void *memory, sheet_t *sheet, option_parser_t *parser)
{
    *(json_reader_t *)memory = (json_reader_t){.sheet = sheet,
                                               .parser = parser,
                                               .naming = *sheet->naming,
                                               .scanner = scanner_over(sheet->scope, text_of("")),
                                               .index_column = FID_NOWHERE};
}

static void open_lines(void *memory, sheet_t *sheet, option_parser_t *parser)
{
    json_reader_t *reader = memory;
    open_json(reader, sheet, parser);
    reader->outermost = reader->place = IN_LINES;
}

static void close_json(void *reader)
{
    scanner_free(&((json_reader_t *)reader)->scanner);
}

/* ---- Reading ---- */

static void count_lines(json_reader_t *reader)
{
    text_t text = text_between(reader->counted, reader->scanner.at);
    for (const char *found; (found = memchr(text.bytes, '\n', text.length));) {
        text = text_between(found + 1, text_end(text));
        reader->line++;
        reader->line_bytes = 0;
    }
    reader->line_bytes += text.length;
    reader->counted = reader->scanner.at;
}

static step_t open_body(json_reader_t *reader)
{
    reader->sheet->is_bare_array = *reader->scanner.at++ == '[';
    reader->outermost = reader->place = reader->sheet->is_bare_array ? IN_RECORDS : IN_REQUEST;
    reader->turn = AFTER_OPENING;
    return STEP_DONE;
}

static step_t close_place(json_reader_t *reader)
{
    if (!json_close_place(reader))
        return STEP_FAILED;
    reader->place = reader->place == reader->outermost ? AFTER_BODY
                    : reader->outermost == IN_LINES    ? IN_LINES
                                                       : places[reader->place].outer;
    reader->turn = AFTER_ITEM;
    reader->scanner.at += reader->scanner.at < reader->scanner.end;
    return STEP_DONE;
}

static step_t take_item(json_reader_t *reader)
{
    const char *first = reader->scanner.at;
    step_t step = json_read_item(reader);
    if (step == STEP_NEEDS_MORE)
        reader->scanner.at = first;
    if (reader->scanner.scratch.chunks)
        fid_arena_free(&reader->scanner.scratch);
    return step;
}

static step_t take_line_of_records(json_reader_t *reader)
{
    sheet_t *sheet = reader->sheet;
    count_lines(reader);
    return sheet_mark_line(sheet, sheet->rows, reader->line + 1) ? take_item(reader) : STEP_FAILED;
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
    if (reader->place == IN_LINES)
        return has_text ? take_line_of_records(reader) : close_place(reader);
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

static bool feed(void *memory, text_t *text, bool last)
{
    json_reader_t *reader = memory;
    scanner_t *scanner = &reader->scanner;
    const char *cut =
        memrchr(text->bytes, reader->outermost == IN_LINES ? '\n' : ',', text->length);
    reader->counted = scanner->at = text->bytes;
    scanner->end = last ? text_end(*text) : cut ? cut + 1 : text->bytes;
    scanner->last = last;
    reader->bytes_seen += (size_t)(scanner->end - scanner->at);
    step_t step = STEP_DONE;
    while (step == STEP_DONE)
        step = take_step(reader);
    reader->bytes_seen -= (size_t)(scanner->end - scanner->at);
    count_lines(reader);
    *text = text_between(scanner->at, text_end(*text));
    problem_t *problem = &scanner->scope->problem;
    if (problem->status == 400) {
        problem->line = reader->line + 1;
        problem->column = reader->line_bytes + 1;
        refusal_add(scanner->scope, " See line %zu, column %zu.", problem->line, problem->column);
    }
    return step != STEP_FAILED;
}

/* ---- Places ---- */

static void point_into_records(const sheet_t *sheet, text_t key, size_t row)
{
    if (!sheet->is_bare_array)
        refusal_at_key(sheet->scope, text_of("rows"));
    if (row == FID_NOWHERE)
        return;
    refusal_at_index(sheet->scope, row);
    refusal_at_key(sheet->scope, key);
}

static text_t frame_key(const sheet_t *sheet, size_t row)
{
    const column_t *index = sheet_column(sheet, 0);
    while (index->origin != FROM_INDEX)
        index++;
    return labels_get(&index->labels, row).text;
}

static bool locate_by_pointer(const sheet_t *sheet, const column_t *column, size_t row)
{
    if (!column || column->origin == FROM_INDEX)
        return row != FID_NOWHERE && refusal_add(sheet->scope, " See row %zu.", row + 1);
    text_t key = sheet_header(sheet, column);
    if (column->origin == FROM_RECORDS)
        point_into_records(sheet, key, row);
    else
        refusal_at_key(sheet->scope, key);
    if (row == FID_NOWHERE || column->origin == FROM_CONSTANT)
        return false;
    if (column->origin == FROM_ARRAY)
        refusal_at_index(sheet->scope, row);
    if (column->origin == FROM_FRAME)
        refusal_at_key(sheet->scope, frame_key(sheet, row));
    return refusal_add(sheet->scope, " See row %zu of \"%.*s\".", row + 1, SHOWN(key));
}

const format_t json_format = {.accepts = accepts_json,
                              .reader_size = sizeof(json_reader_t),
                              .open = open_json,
                              .feed = feed,
                              .close = close_json,
                              .locate = locate_by_pointer,
                              .media_type = "application/json",
                              .content_type = "application/json",
                              .write_rows = write_json_records,
                              .write_column = write_json_column};

const format_t ndjson_format = {.accepts = accepts_lines,
                                .reader_size = sizeof(json_reader_t),
                                .open = open_lines,
                                .feed = feed,
                                .close = close_json,
                                .locate = sheet_locate_by_line};
