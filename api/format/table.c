/* A delimited table, whatever its separator. */
#include "base/bounds.h"
#include "format/format.h"
#include "format/table_writer.h"
#include "table/header.h"

typedef struct {
    sheet_t *sheet;
    splitter_t splitter;
    table_layout_t layout;
    size_t fewest_cells, most_cells; /* of a row; empty cells at its end may come or go */
    size_t line;                     /* where the unread text starts */
} table_reader_t;

/* Nearly every binary file has a NUL, in its first line or among bytes that are not UTF-8. The
 * signatures are of other files that open with text. */
static bool accepts(text_t opening)
{
    static const char *const signatures[] = {"%PDF-", "%!PS",      "PK\x03\x04", "PAR1",  "{\\rtf",
                                             "<?xml", "<!DOCTYPE", "<!doctype",  "<html", "<svg"};
    for (size_t i = 0; i < COUNT_OF(signatures); i++)
        if (text_opens_with(text_trim(opening), signatures[i]))
            return false;
    const char *nul = memchr(opening.bytes, '\0', opening.length);
    return !nul ||
           (memchr(opening.bytes, '\n', (size_t)(nul - opening.bytes)) && text_is_utf8(opening));
}

static void open_table(void *reader, sheet_t *sheet, option_parser_t *parser)
{
    (void)parser;
    *(table_reader_t *)reader = (table_reader_t){.sheet = sheet, .splitter.scope = sheet->scope};
}

static void close_table(void *reader)
{
    splitter_free(&((table_reader_t *)reader)->splitter);
}

/* ---- The header ---- */

static bool add_header(sheet_t *sheet, text_t header)
{
    /* Only in the first column does an empty header stand for the rows' names. */
    keep_t keep = header.length || !labels_count(&sheet->headers)
                      ? sheet_keep_for(sheet->naming, header, KEEP_NOTHING)
                      : KEEP_NOTHING;
    return sheet_add_header(sheet, header) &&
           ((keep == KEEP_NOTHING && sheet_width(sheet) >= MOST_SPARE_COLUMNS) ||
            sheet_add_column(sheet, FROM_TABLE, keep));
}

static bool read_header(table_reader_t *reader, text_t *text)
{
    sheet_t *sheet = reader->sheet;
    splitter_t *splitter = &reader->splitter;
    table_layout_t *layout = &reader->layout;
    if (!header_find(*text, sheet->naming, splitter, layout))
        return false;
    *text = text_between(layout->start, text_end(*text));
    sheet->header_line = reader->line = layout->line;
    sheet->expects_decimal_comma = layout->dialect.separator == ';';
    split_t split = split_row(splitter, layout->dialect, text);
    if (split != SPLIT_DONE)
        return split_refuse(splitter, split, reader->line);
    bool is_one_line = layout->line == 1 && !text->length && !is_blank(text->bytes[-1]);
    if (is_one_line && (layout->is_recognised || splitter->filled > 1))
        return refuse(sheet->scope, 422, "no_rows",
                      "The table is a single line, so it has no rows. With curl, send a file with "
                      "--data-binary, since -d drops its line ends.");
    reader->line += splitter->lines;
    reader->fewest_cells = splitter->filled + layout->has_row_names;
    reader->most_cells = splitter->count + layout->has_row_names;
    bool added = !layout->has_row_names || add_header(sheet, text_of(""));
    for (size_t i = 0; added && i < layout->columns; i++)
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
           count, count == 1 ? "" : "s", reader->layout.line, reader->fewest_cells,
           count > reader->fewest_cells
               ? "Put quotes around a cell that holds the separator; with decimal commas, separate "
                 "cells by semicolons."
               : "Write NA for a missing value, and start a note with #.");
    reader->sheet->scope->problem.line = reader->line;
    return false;
}

/* A line that opens with # is a row only if it looks like one: an id may be "#12", a cell "#N/A".
 */
static bool is_comment(const table_reader_t *reader, text_t text, split_t split)
{
    if (text.bytes[0] != '#')
        return text_opens_with(text, "```"); /* which ends a table pasted from Markdown */
    if (split != SPLIT_DONE || !has_right_width(reader))
        return true;
    for (size_t i = 0; i < sheet_width(reader->sheet); i++) {
        const column_t *column = sheet_column(reader->sheet, i);
        text_t cell = splitter_cell(&reader->splitter, column->header);
        double number;
        if (naming_wants_numbers(reader->sheet->naming, sheet_header(reader->sheet, column)) &&
            cell.length && cell_read(cell, &number) != CELL_WORD)
            return false;
    }
    /* A spreadsheet's error, such as #DIV/0!, is a bad cell. */
    text_t first = splitter_cell(&reader->splitter, 0);
    return memchr(first.bytes, ' ', first.length) ||
           !(memchr(first.bytes, '!', first.length) || memchr(first.bytes, '?', first.length));
}

/* As where files were joined, or a report starts a new page. */
static bool repeats_header(const table_reader_t *reader)
{
    const labels_t *headers = &reader->sheet->headers;
    size_t shift = reader->layout.has_row_names, cell = reader->splitter.filled;
    if (cell + shift != reader->fewest_cells)
        return false;
    while (cell--)
        if (!text_equals(splitter_cell(&reader->splitter, cell),
                         labels_get(headers, cell + shift).text))
            return false;
    return true;
}

/* Where rows have no names, only its place tells a row, so one of empty cells must keep that.
 * pandas writes "" for a missing value that is alone on its line. */
static bool is_row(const table_reader_t *reader)
{
    const splitter_t *splitter = &reader->splitter;
    if (splitter->filled)
        return !repeats_header(reader);
    return !reader->layout.has_names && has_right_width(reader) &&
           (splitter->count > 1 || splitter->has_quotes);
}

/* A label that has come before needs no second check. */
static bool add_cell(column_t *column, scope_t *scope, text_t cell)
{
    int code = column->keep == KEEP_LABELS && cell.length ? labels_code(&column->labels, cell) : -1;
    column->rows += code >= 0;
    return code >= 0 ? labels_add_code(&column->labels, scope, code)
                     : column_add_text(column, scope, cell);
}

static bool add_row(table_reader_t *reader)
{
    sheet_t *sheet = reader->sheet;
    if (!has_right_width(reader))
        return refuse_width(reader);
    if (!sheet_allows_rows(sheet, sheet->rows + 1) ||
        !sheet_mark_line(sheet, sheet->rows, reader->line))
        return false;
    column_t *column = sheet_column(sheet, 0);
    for (const column_t *end = column + sheet_width(sheet); column < end; column++)
        if (column->keep != KEEP_NOTHING &&
            !add_cell(column, sheet->scope, splitter_cell(&reader->splitter, column->header)))
            return false;
    sheet_end_row(sheet);
    return true;
}

/* Unless it is the last, `text` ends with a newline. */
static bool read_rows(table_reader_t *reader, text_t *text, bool last)
{
    while (text->length) {
        text_t row = *text = text_without_bom(*text); /* each of joined files may have one */
        split_t split = split_row(&reader->splitter, reader->layout.dialect, text);
        if (split == SPLIT_OPEN_QUOTE && !last)
            return true;
        if (split != SPLIT_NO_MEMORY && split != SPLIT_LONG_LINE && row.length &&
            is_comment(reader, row, split)) {
            *text = row;
            take_line(text, reader->layout.dialect.newline);
            reader->line++;
            continue;
        }
        if (split != SPLIT_DONE)
            return split_refuse(&reader->splitter, split, reader->line);
        if (is_row(reader) && !add_row(reader))
            return false;
        reader->line += reader->splitter.lines;
    }
    return true;
}

static bool feed(void *memory, text_t *text, bool last)
{
    table_reader_t *reader = memory;
    if (!reader->line) {
        if (!last && text->length <= MAX_PREAMBLE_BYTES)
            return true;
        if (!read_header(reader, text))
            return false;
    }
    if (!reader->layout.is_recognised) { /* the search for columns will say so */
        *text = text_after(*text, text->length);
        return true;
    }
    const char *newline = memrchr(text->bytes, reader->layout.dialect.newline, text->length);
    text_t lines = last ? *text : text_between(text->bytes, newline ? newline + 1 : text->bytes);
    bool read = read_rows(reader, &lines, last);
    *text = text_between(lines.bytes, text_end(*text));
    return read;
}

static bool locate(const sheet_t *sheet, const column_t *column, size_t row)
{
    sheet->scope->problem.column = column ? column->header + 1 : 0;
    return sheet_locate_by_line(sheet, column, row);
}

/* It reads a table with any separator. */
const format_t csv_format = {.accepts = accepts,
                             .reader_size = sizeof(table_reader_t),
                             .open = open_table,
                             .feed = feed,
                             .close = close_table,
                             .locate = locate,
                             .media_type = "text/csv",
                             .content_type = "text/csv; charset=utf-8",
                             .write_rows = write_csv_rows,
                             .write_line = write_csv_line};

const format_t tsv_format = {.media_type = "text/tab-separated-values",
                             .content_type = "text/tab-separated-values; charset=utf-8",
                             .write_rows = write_tsv_rows,
                             .write_line = write_tsv_line};
