#include "table/split.h"

#include "base/bounds.h"

/* The unread part of a row. A quoted cell may move the line's end to a later line. */
typedef struct {
    const char *at, *line_end, *text_end;
    bool has_doubled_quotes;
} row_cursor_t;

void splitter_free(splitter_t *splitter)
{
    buffer_free(&splitter->cells, splitter->scope);
    buffer_free(&splitter->undoubled, splitter->scope);
}

static const char *find_or_end(const char *at, const char *end, char wanted)
{
    const char *found = memchr(at, wanted, (size_t)(end - at));
    return found ? found : end;
}

text_t take_line(text_t *text, char newline)
{
    text_t line = text_between(text->bytes, find_or_end(text->bytes, text_end(*text), newline));
    *text = text_after(*text, line.length + (line.length < text->length));
    return line;
}

static inline void skip_padding(row_cursor_t *row, char separator)
{
    while (row->at < row->line_end && is_blank(*row->at) &&
           (*row->at != separator || separator == ' '))
        row->at++;
}

static inline text_t take_plain(row_cursor_t *row, char separator)
{
    const char *first = row->at;
    if (separator != ' ')
        row->at = find_or_end(first, row->line_end, separator);
    else
        while (row->at < row->line_end && !is_blank(*row->at))
            row->at++;
    text_t cell = text_between(first, row->at);
    while (cell.length && is_blank(first[cell.length - 1]))
        cell.length--;
    return cell;
}

static split_t take_quoted(splitter_t *splitter, dialect_t dialect, row_cursor_t *row, text_t *cell)
{
    const char *first = row->at + 1;
    bool is_cut = row->text_end - first > MAX_QUOTED_BYTES;
    const char *end = is_cut ? first + MAX_QUOTED_BYTES + 1 : row->text_end;
    const char *quote = find_or_end(first, end, '"');
    while (quote < end && row->text_end - quote > 1 && quote[1] == '"') {
        row->has_doubled_quotes = true;
        quote = end - quote > 1 ? find_or_end(quote + 2, end, '"') : end;
    }
    if (quote == end)
        return is_cut ? SPLIT_LONG_QUOTE : SPLIT_OPEN_QUOTE;
    for (; row->line_end < quote; splitter->lines++)
        row->line_end = find_or_end(row->line_end + 1, row->text_end, dialect.newline);
    splitter->has_quotes = true;
    *cell = text_between(first, quote);
    row->at = quote + 1;
    skip_padding(row, dialect.separator);
    bool ends_well =
        row->at == row->line_end ||
        (dialect.separator == ' ' ? row->at > quote + 1 : *row->at == dialect.separator);
    return ends_well ? SPLIT_DONE : SPLIT_BAD_QUOTE;
}

/* While a row is cut, a quoted cell keeps the quote that opens it, by which it is told here. */
static bool unquote(splitter_t *splitter, size_t bytes_to_copy)
{
    if (!buffer_reserve(&splitter->undoubled, splitter->scope, bytes_to_copy))
        return false;
    char *out = splitter->undoubled.data;
    text_t *cells = splitter->cells.data;
    for (text_t *cell = cells; cell < cells + splitter->count; cell++) {
        if (!text_opens_with(*cell, "\""))
            continue;
        text_t content = text_trim(text_after(*cell, 1));
        *cell = bytes_to_copy ? (text_t){out, 0} : content;
        for (size_t i = 0; bytes_to_copy && i < content.length; i++, cell->length++) {
            *out++ = content.bytes[i];
            i += content.bytes[i] == '"';
        }
    }
    return true;
}

static split_t take_cells(splitter_t *splitter, dialect_t dialect, row_cursor_t *row)
{
    for (skip_padding(row, dialect.separator);; skip_padding(row, dialect.separator)) {
        text_t cell;
        if (row->at < row->line_end && *row->at == '"') {
            split_t split = take_quoted(splitter, dialect, row, &cell);
            if (split != SPLIT_DONE)
                return split;
            cell = text_between(cell.bytes - 1, text_end(cell));
        } else {
            cell = take_plain(row, dialect.separator);
        }
        if (splitter->count++ == MAX_TABLE_COLUMNS)
            return SPLIT_TOO_WIDE;
        if (!buffer_append(&splitter->cells, splitter->scope, &cell, sizeof cell))
            return SPLIT_NO_MEMORY;
        if (dialect.separator == ' ')
            skip_padding(row, ' ');
        if (row->at == row->line_end)
            return SPLIT_DONE;
        row->at += dialect.separator != ' ';
    }
}

split_t split_row(splitter_t *splitter, dialect_t dialect, text_t *text)
{
    const char *end = text_end(*text);
    row_cursor_t row = {text->bytes, find_or_end(text->bytes, end, dialect.newline), end, false};
    splitter->cells.length = splitter->count = 0;
    splitter->lines = 1;
    splitter->has_quotes = false;
    split_t split = take_cells(splitter, dialect, &row);
    size_t length = (size_t)(row.line_end - text->bytes);
    if (length > MAX_ITEM_BYTES)
        return SPLIT_LONG_LINE;
    if (split != SPLIT_DONE)
        return split;
    if (splitter->has_quotes && !unquote(splitter, row.has_doubled_quotes ? length : 0))
        return SPLIT_NO_MEMORY;
    splitter->filled = splitter->count;
    while (splitter->filled && !splitter_cell(splitter, splitter->filled - 1).length)
        splitter->filled--;
    *text = text_after(*text, length + (row.line_end < end));
    return SPLIT_DONE;
}

bool split_refuse(const splitter_t *splitter, split_t split, size_t line)
{
    scope_t *scope = splitter->scope;
    if (split == SPLIT_TOO_WIDE)
        refuse(scope, 422, "limit_exceeded", "Line %zu has more than the limit of %d cells.", line,
               MAX_TABLE_COLUMNS);
    else if (split == SPLIT_LONG_LINE)
        refuse(scope, 422, "limit_exceeded", "Line %zu is longer than the limit of %d bytes.", line,
               MAX_ITEM_BYTES);
    else if (split == SPLIT_LONG_QUOTE)
        refuse(scope, 422, "limit_exceeded",
               "Line %zu has a quoted cell longer than the limit of %d bytes. Is a closing quote "
               "missing?",
               line, MAX_QUOTED_BYTES);
    else if (split != SPLIT_NO_MEMORY)
        refuse(scope, 400, "invalid_table",
               "Line %zu has a quote that is %s. Put quotes around a whole cell, and double each "
               "quote inside it.",
               line, split == SPLIT_OPEN_QUOTE ? "never closed" : "out of place");
    scope->problem.line = line;
    return false;
}
