/* A way in which rows are written. Each format is one file that ends in its descriptor, and one
 * line in formats.c. */
#ifndef FORMAT_FORMAT_H
#define FORMAT_FORMAT_H

#include "request/options.h"

struct format {
    /* Whether a body is of this format, by its first OPENING_BYTES, which are not all blank. */
    bool (*accepts)(text_t opening);

    /* A reader is the state of one body's reading, in memory that the caller lends. */
    size_t reader_size;
    void (*open)(void *reader, sheet_t *sheet, options_t *options);
    /* Takes what it can off `text`. The rest must come again, with more after it. */
    bool (*feed)(void *reader, text_t *text, bool last);
    void (*close)(void *reader);

    locator_t *locate;
};

#endif
