/* Cuts the rows of a table into cells, with quotes as in RFC 4180.
 *
 * Cells are left where they are in the text. libcsv, which copies them byte by byte, takes five
 * times as long over a million rows of an id and two numbers. */
#ifndef TABLE_SPLIT_H
#define TABLE_SPLIT_H

#include "base/buffer.h"

enum { NO_SEPARATOR = '\x1f' }; /* for a table of one column */

typedef struct {
    char separator; /* a space stands for any run of blanks */
    char newline;
} dialect_t;

typedef enum {
    SPLIT_DONE,
    SPLIT_OPEN_QUOTE, /* the text ends inside quotes */
    SPLIT_BAD_QUOTE,
    SPLIT_LONG_QUOTE,
    SPLIT_LONG_LINE,
    SPLIT_TOO_WIDE,
    SPLIT_NO_MEMORY
} split_t;

/* Start from {.scope = ...}. The members describe the row that was split last. */
typedef struct {
    scope_t *scope;
    buffer_t cells; /* text_t, trimmed */
    size_t count;
    size_t filled; /* the count without the empty cells at the end */
    size_t lines;
    bool has_quotes;
    buffer_t undoubled; /* the cells that had doubled quotes */
} splitter_t;

void splitter_free(splitter_t *splitter);

/* Takes one line off `text`, and returns it without its newline. */
text_t take_line(text_t *text, char newline);

/* Takes one row off `text` if it returns SPLIT_DONE. */
split_t split_row(splitter_t *splitter, dialect_t dialect, text_t *text);

/* Refuses the request for any other outcome, and returns false. */
bool split_refuse(const splitter_t *splitter, split_t split, size_t line);

static inline text_t splitter_cell(const splitter_t *splitter, size_t index)
{
    return index < splitter->count ? ((const text_t *)splitter->cells.data)[index] : text_of("");
}

#endif
