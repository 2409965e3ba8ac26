/* Finds a table's header and separator. The header is a line of words above lines of numbers: the
 * first such that names a known column. All above it is titles and comments. */
#ifndef TABLE_HEADER_H
#define TABLE_HEADER_H

#include "sheet/sheet.h"
#include "table/split.h"

typedef struct {
    dialect_t dialect;
    const char *start;  /* of the header */
    size_t line;        /* from 1 */
    size_t columns;     /* without those at the end that have neither a header nor words */
    bool is_recognised; /* if not, it is only the best guess, for an error to list */
    bool has_row_names; /* the rows have one more cell at the left, as R writes them */
    bool has_names;     /* some column seems to name the rows */
} table_layout_t;

bool header_find(text_t text, const naming_t *naming, splitter_t *splitter, table_layout_t *layout);

#endif
