#include "table/reader.h"

#include "base/bounds.h"
#include "sheet/cell.h"

void table_reader_init(table_reader_t *reader, sheet_t *sheet)
{
    *reader = (table_reader_t){.sheet = sheet, .splitter.scope = sheet->scope};
}

void table_reader_free(table_reader_t *reader)
{
    splitter_free(&reader->splitter);
    parts_free(&reader->parts, reader->sheet->scope);
}

static bool refusal_at_line(const table_reader_t *reader)
{
    reader->sheet->scope->problem.line = reader->line;
    return false;
}

static bool refuse_split(const table_reader_t *reader, split_t split)
{
    scope_t *scope = reader->sheet->scope;
    if (split == SPLIT_TOO_LARGE)
        refuse(scope, 422, "limit_exceeded",
               "Line %zu has more than %d cells, or a cell of more than %d bytes. Is a closing "
               "quote missing?",
               reader->line, MAX_TABLE_COLUMNS, MAX_QUOTED_BYTES);
    else if (split != SPLIT_NO_MEMORY)
        refuse(scope, 400, "invalid_table",
               "Line %zu has a quote that is %s. Put quotes around a whole cell, and double each "
               "quote inside it.",
               reader->line, split == SPLIT_OPEN_QUOTE ? "never closed" : "out of place");
    return refusal_at_line(reader);
}

/* ---- The header ---- */

static bool add_header(sheet_t *sheet, text_t header)
{
    /* Only the first column can hold the rows' names without a header that says so. */
    bool is_first = labels_count(&sheet->headers) == 0;
    keep_t keep = header.length || is_first
                      ? naming_keep(sheet->naming, header, is_first ? KEEP_LABELS : KEEP_NOTHING)
                      : KEEP_NOTHING;
    return sheet_add_header(sheet, header) &&
           (keep == KEEP_NOTHING || sheet_add_column(sheet, FROM_TABLE, keep));
}

static bool read_header(table_reader_t *reader, text_t *text)
{
    sheet_t *sheet = reader->sheet;
    splitter_t *splitter = &reader->splitter;
    header_t *header = &reader->header;
    if (!header_find(*text, sheet->naming, splitter, header))
        return false;
    if (!header->start)
        return refuse(
            sheet->scope, 400, "invalid_table",
            "The body is neither JSON nor a table with a header, such as id,estimate,se.");
    *text = text_between(header->start, text_end(*text));
    sheet->header_line = reader->line = header->line;
    sheet->expects_decimal_comma = header->dialect.separator == ';';
    split_t split = split_row(splitter, header->dialect, text);
    if (split != SPLIT_DONE)
        return refuse_split(reader, split);
    reader->line += splitter->lines;
    reader->fewest_cells = splitter->filled + header->has_row_names;
    reader->most_cells = splitter->count + header->has_row_names;
    bool added = !header->has_row_names || add_header(sheet, text_of(""));
    for (size_t i = 0; added && i < splitter->filled; i++)
        added = add_header(sheet, splitter_cell(splitter, i));
    return added;
}

/* ---- Rows ---- */

static bool has_right_width(const table_reader_t *reader)
{
    return reader->splitter.count >= reader->fewest_cells &&
           reader->splitter.filled <= reader->most_cells;
}

static bool refuse_width(const table_reader_t *reader)
{
    size_t count = reader->splitter.count;
    refuse(reader->sheet->scope, 400, "invalid_table",
           "Line %zu has %zu cell%s, but the header on line %zu calls for %zu. %s", reader->line,
           count, count == 1 ? "" : "s", reader->header.line, reader->fewest_cells,
           count > reader->fewest_cells
               ? "Put quotes around a cell that holds the separator; with decimal commas, separate "
                 "cells by semicolons."
               : "Write NA for a missing value, and start a note with #.");
    return refusal_at_line(reader);
}

/* A line that opens with # is a row only if it looks like one: an id may be "#12", a cell "#N/A".
 */
static bool is_comment(const table_reader_t *reader, text_t text, split_t split)
{
    if (text.bytes[0] != '#')
        return false;
    if (split != SPLIT_DONE || !has_right_width(reader))
        return true;
    for (size_t i = 0; i < sheet_width(reader->sheet); i++) {
        const column_t *column = sheet_column(reader->sheet, i);
        text_t cell = splitter_cell(&reader->splitter, column->header);
        double number;
        if (column->keep == KEEP_NUMBERS && cell.length && cell_read(cell, &number) != CELL_WORD)
            return false;
    }
    /* A spreadsheet's error, such as #DIV/0!, is a bad cell. */
    text_t first = splitter_cell(&reader->splitter, 0);
    return memchr(first.bytes, ' ', first.length) ||
           !(memchr(first.bytes, '!', first.length) || memchr(first.bytes, '?', first.length));
}

/* pandas writes "" for a missing value that is alone on its line. */
static bool is_empty(const table_reader_t *reader)
{
    return !reader->splitter.filled && !(reader->splitter.has_quotes && reader->most_cells == 1);
}

static bool add_row(table_reader_t *reader)
{
    sheet_t *sheet = reader->sheet;
    if (!has_right_width(reader))
        return refuse_width(reader);
    if (!sheet_allows_rows(sheet, sheet->rows + 1) ||
        !sheet_mark_line(sheet, sheet->rows++, reader->line))
        return false;
    for (size_t i = 0, width = sheet_width(sheet); i < width; i++) {
        column_t *column = sheet_column(sheet, i);
        if (!column_add_text(column, sheet->scope,
                             splitter_cell(&reader->splitter, column->header)))
            return false;
    }
    return true;
}

/* Unless it is the last, `text` ends with a newline. */
static bool read_rows(table_reader_t *reader, text_t *text, bool last)
{
    while (text->length) {
        text_t row = *text;
        split_t split = split_row(&reader->splitter, reader->header.dialect, text);
        if (split == SPLIT_OPEN_QUOTE && !last)
            return true;
        if (split != SPLIT_NO_MEMORY && is_comment(reader, row, split)) {
            *text = row;
            take_line(text, reader->header.dialect.newline);
            reader->line++;
            continue;
        }
        if (split != SPLIT_DONE)
            return refuse_split(reader, split);
        if (!is_empty(reader) && !add_row(reader))
            return false;
        reader->line += reader->splitter.lines;
    }
    return true;
}

static const char *find_line(const void *whole, text_t text)
{
    const table_reader_t *reader = whole;
    const char *found = memchr(text.bytes, reader->header.dialect.newline, text.length);
    return found ? found + 1 : NULL;
}

static bool read_part(const void *whole, part_t *part)
{
    const table_reader_t *model = whole;
    table_reader_t reader;
    table_reader_init(&reader, &part->sheet);
    reader.header = model->header;
    reader.fewest_cells = model->fewest_cells;
    reader.most_cells = model->most_cells;
    text_t text = part->text;
    bool clean = read_rows(&reader, &text, false) && !text.length;
    part->lines = reader.line;
    table_reader_free(&reader);
    return clean;
}

bool table_read(table_reader_t *reader, text_t *text, bool last)
{
    if (!reader->line) {
        if (!last && text->length < MAX_PREAMBLE_BYTES)
            return true;
        if (!read_header(reader, text))
            return false;
    }
    if (!reader->header.is_recognised) { /* the search for columns will say so */
        *text = text_after(*text, text->length);
        return true;
    }
    const char *newline = memrchr(text->bytes, reader->header.dialect.newline, text->length);
    text_t lines = last ? *text : text_between(text->bytes, newline ? newline + 1 : text->bytes);
    const part_reader_t part_reader = {reader, find_line, read_part};
    bool read = parts_read(&reader->parts, reader->sheet, &part_reader, &lines, &reader->line) &&
                read_rows(reader, &lines, last);
    *text = text_between(lines.bytes, text_end(*text));
    return read;
}
