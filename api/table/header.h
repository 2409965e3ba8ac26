/* Finds a table's header and separator: the first line that, cut in some way, names a column of
 * numbers and has rows of the same width below it. All above it is titles and comments. */
#ifndef TABLE_HEADER_H
#define TABLE_HEADER_H

#include "sheet/sheet.h"
#include "table/split.h"

typedef struct {
    dialect_t dialect;
    const char *start;  /* NULL if the text has only blank lines and comments */
    size_t line;        /* from 1 */
    bool is_recognised; /* if not, it is only the best guess, for an error to list */
    bool has_row_names; /* the rows have one more cell at the left, as R writes them */
} header_t;

/* False only if memory ran out. */
bool header_find(text_t text, const naming_t *naming, splitter_t *splitter, header_t *header);

#endif
