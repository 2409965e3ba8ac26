/* Some rows of a column, as a column of their own. */
#ifndef FID_GATHER_H
#define FID_GATHER_H

#include "support/work.h"

/* If memory runs out the arena says so. */
static inline fid_column_t fid_column_gather(fid_column_t column, const size_t *rows, size_t count,
                                             fid_arena_t *arena)
{
    if (!column.values || column.constant)
        return column;
    double *gathered = FID_TAKE(arena, double, count);
    for (size_t i = 0; gathered && i < count; i++)
        gathered[i] = column.values[rows[i]];
    return (fid_column_t){gathered, false};
}

#endif
