/* Reading columns, which may be constant or absent. */
#ifndef FID_COLUMN_H
#define FID_COLUMN_H

#include <fiducia.h>

static inline double fid_column_at(fid_column_t column, size_t row, double absent)
{
    return column.values ? column.values[column.constant ? 0 : row] : absent;
}

/* A plain array of `count` rows from `first`: the column's own, or `spare` filled in. */
static inline const double *fid_column_block(fid_column_t column, size_t first, size_t count,
                                             double absent, double *spare)
{
    if (column.values && !column.constant)
        return column.values + first;
    double value = column.values ? column.values[0] : absent;
    for (size_t i = 0; i < count; i++)
        spare[i] = value;
    return spare;
}

#endif
