/* The columns that an option lists, such as `keep`. They are copied as labels, so they stay as they
 * were sent whatever role the originals get. */
#ifndef REQUEST_LISTED_H
#define REQUEST_LISTED_H

#include "sheet/sheet.h"

/* A zeroed one is empty. */
typedef struct {
    size_t count;
    column_t *columns;
} listed_t;

bool listed_open(listed_t *listed, const sheet_t *sheet, const header_list_t *list,
                 const char *option);

/* Refuses a column that is neither one value nor one for each row. */
bool listed_check_rows(const listed_t *listed, const sheet_t *sheet, size_t rows);

/* One label a row, such as "clicks|US", which is null if any part is missing. The sheet's
 * `joined_header`, which names it, lives in `header`. The caller frees both. */
bool listed_join(const listed_t *listed, sheet_t *sheet, column_t *joined, buffer_t *header);

void listed_free(listed_t *listed, scope_t *scope);

#endif
