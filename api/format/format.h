/* A way in which rows are written as bytes. Each format is a descriptor, listed in formats.c. It
 * may be only read, or only written: the members of the other half are then NULL. */
#ifndef FORMAT_FORMAT_H
#define FORMAT_FORMAT_H

#include "format/results.h"
#include "request/options.h"

typedef struct {
    /* Whether a body is of this format, by its first OPENING_BYTES, which open with no blank. */
    bool (*accepts)(text_t opening);
    /* A reader is the state of one body's reading, in memory that the caller lends. */
    size_t reader_size;
    void (*open)(void *reader, sheet_t *sheet, option_parser_t *parser);
    /* Takes what it can off `text`. The rest must come again, with more after it. */
    bool (*feed)(void *reader, text_t *text, bool last);
    void (*close)(void *reader);
    locator_t *locate;

    const char *media_type, *content_type;
    /* These write some of the rows, with what opens the first and what closes the last. */
    void (*write_rows)(const results_t *results, size_t first, size_t count, writer_t *out);
    void (*write_column)(const results_t *results, size_t member, size_t first, size_t count,
                         writer_t *out); /* if it has that layout */
    /* Only a format of lines has this. It has no room for summaries, which go into headers. */
    void (*write_line)(const text_t *cells, size_t count, writer_t *out);
} format_t;

#endif
