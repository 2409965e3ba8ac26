/* From cells as they were written to the numbers of each role: thousands, units, bounds and limits.
 *
 * What does not suit a role is its column's flaw, which is an error only if the core reads it. */
#ifndef REQUEST_VALUES_H
#define REQUEST_VALUES_H

#include "request/roles.h"

/* The columns that are made from the notes of others. A zeroed one may be freed. */
typedef struct {
    buffer_t limits, neg_log10_p;
} values_t;

/* Fills all that `data` says about columns. A column that holds limits takes on their roles. */
bool values_read(values_t *values, const sheet_t *sheet, roles_t *roles, fid_data_t *data);
void values_free(values_t *values, scope_t *scope);

#endif
