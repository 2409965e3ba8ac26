#include "table/split.h"

#include "base/bounds.h"

/* libcsv's allocator takes no argument of ours. */
static _Thread_local scope_t *current_scope;

/* It gets one block for the cell that it is reading, and no more. */
static void *allocate_once(void *block, size_t bytes)
{
    return block || current_scope->stopped ? NULL : scope_allocate(current_scope, bytes, 1);
}

static void release(void *block)
{
    fid_host_release(current_scope->host, block);
}

void splitter_free(splitter_t *splitter)
{
    current_scope = splitter->scope;
    if (splitter->has_parser)
        csv_free(&splitter->parser);
    splitter->has_parser = false;
    buffer_free(&splitter->cells, splitter->scope);
    buffer_free(&splitter->unquoted, splitter->scope);
}

text_t take_line(text_t *text, char newline)
{
    const char *found = memchr(text->bytes, newline, text->length);
    text_t line = found ? text_between(text->bytes, found) : *text;
    *text = text_after(*text, line.length + (found != NULL));
    return line;
}

static void start_row(splitter_t *splitter)
{
    splitter->cells.length = splitter->unquoted.length = 0;
    splitter->count = splitter->filled = splitter->lines = 0;
    splitter->has_quotes = splitter->row_ended = splitter->overflowed = false;
}

static inline bool add_cell(splitter_t *splitter, text_t cell)
{
    splitter->overflowed |= splitter->count == MAX_TABLE_COLUMNS;
    if (splitter->overflowed ||
        !buffer_append(&splitter->cells, splitter->scope, &cell, sizeof cell))
        return false;
    splitter->count++;
    if (cell.length)
        splitter->filled = splitter->count;
    return true;
}

static split_t outcome(const splitter_t *splitter)
{
    if (splitter->scope->stopped)
        return SPLIT_NO_MEMORY;
    return splitter->overflowed ? SPLIT_TOO_LARGE : SPLIT_DONE;
}

/* ---- Rows with quotes ---- */

static void on_cell(void *bytes, size_t length, void *argument)
{
    splitter_t *splitter = argument;
    if (!bytes && splitter->parser.delim_char == ' ')
        return; /* between two spaces of a run */
    text_t cell = text_trim((text_t){bytes ? bytes : "", length});
    if (buffer_append(&splitter->unquoted, splitter->scope, cell.bytes, cell.length))
        add_cell(splitter, (text_t){NULL, cell.length});
}

static void on_row_end(int terminator, void *argument)
{
    (void)terminator;
    ((splitter_t *)argument)->row_ended = true;
}

static void start_parser(splitter_t *splitter, char separator)
{
    struct csv_parser *parser = &splitter->parser;
    current_scope = splitter->scope;
    if (!splitter->has_parser) {
        (void)csv_init(parser, CSV_STRICT | CSV_EMPTY_IS_NULL);
        csv_set_realloc_func(parser, allocate_once);
        csv_set_free_func(parser, release);
        csv_set_blk_size(parser, MAX_QUOTED_BYTES);
        splitter->has_parser = true;
    }
    (void)csv_fini(parser, NULL, NULL, NULL); /* forgets a row that was left unfinished */
    csv_set_delim(parser, (unsigned char)separator);
}

static bool parse(splitter_t *splitter, text_t text)
{
    return csv_parse(&splitter->parser, text.bytes, text.length, on_cell, on_row_end, splitter) ==
           text.length;
}

static split_t split_quoted(splitter_t *splitter, dialect_t dialect, text_t *text)
{
    start_row(splitter);
    start_parser(splitter, dialect.separator);
    splitter->has_quotes = true;
    while (!splitter->row_ended) {
        if (!text->length)
            return SPLIT_OPEN_QUOTE;
        text_t line = take_line(text, dialect.newline);
        while (line.length && line.bytes[line.length - 1] == '\r')
            line.length--;
        splitter->lines++;
        /* A row that ends inside a line has met a stray carriage return. */
        if (!parse(splitter, line) || splitter->row_ended || !parse(splitter, text_of("\n"))) {
            splitter->overflowed |= csv_error(&splitter->parser) == CSV_ENOMEM;
            return outcome(splitter) == SPLIT_DONE ? SPLIT_BAD_QUOTE : outcome(splitter);
        }
    }
    text_t *cells = splitter->cells.data;
    const char *at = buffer_text(&splitter->unquoted).bytes;
    for (size_t i = 0; i < splitter->count; at += cells[i++].length)
        cells[i].bytes = at;
    return outcome(splitter);
}

/* ---- Rows without ---- */

static text_t take_word(text_t *rest)
{
    size_t length = 0;
    while (length < rest->length && !is_blank(rest->bytes[length]))
        length++;
    text_t word = {rest->bytes, length};
    *rest = length < rest->length ? text_trim(text_after(*rest, length)) : (text_t){NULL, 0};
    return word;
}

split_t split_row(splitter_t *splitter, dialect_t dialect, text_t *text)
{
    text_t rest = *text, line = take_line(&rest, dialect.newline);
    if (dialect.separator == ' ')
        line = text_trim(line);
    start_row(splitter);
    splitter->lines = 1;
    split_t split = SPLIT_DONE;
    while (line.bytes) {
        text_t cell =
            dialect.separator == ' ' ? take_word(&line) : text_take(&line, dialect.separator);
        if (cell.length && cell.bytes[0] == '"') {
            rest = *text;
            split = split_quoted(splitter, dialect, &rest);
            break;
        }
        if (!add_cell(splitter, cell))
            return outcome(splitter);
    }
    if (split == SPLIT_DONE)
        *text = rest;
    return split;
}
