/* Reads a long run of rows on several threads.
 *
 * The text is cut where a row seems to start, and each part is read into a sheet of its own. A cut
 * may be wrong, inside a string say, but then the part before it does not end cleanly. So the parts
 * are taken in order up to the first that is not clean, and the ordinary reader goes on from there.
 * It alone reports errors, and the result never depends on the cuts. */
#ifndef SHEET_PARTS_H
#define SHEET_PARTS_H

#include "sheet/sheet.h"

enum { MOST_PARTS = 16 };

typedef struct {
    scope_t scope;
    sheet_t sheet; /* the same columns, with only this part's rows */
    text_t text;
    size_t lines; /* of a table */
    bool clean;   /* it was all whole rows, and ends where another starts */
} part_t;

typedef struct {
    const void *reader;
    /* The first place in `text` where a row seems to start, or NULL. */
    const char *(*find_start)(const void *reader, text_t text);
    bool (*read)(const void *reader, part_t *part);
} part_reader_t;

/* A zeroed one is ready. Its memory serves one piece of the body after another. */
typedef struct {
    part_t *parts;
} parts_t;

/* Takes the clean parts off `text`, which must open with a row. `line` is where it starts in a
 * table and moves with it; otherwise it is NULL. */
bool parts_read(parts_t *parts, sheet_t *sheet, const part_reader_t *reader, text_t *text,
                size_t *line);
void parts_free(parts_t *parts, scope_t *scope);

#endif
