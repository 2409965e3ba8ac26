/* Ranking a column. */
#ifndef FID_SORT_H
#define FID_SORT_H

#include "support/work.h"

typedef struct {
    double value;
    size_t row;
} fid_ranked_t;

/* Writes the values that are not NaN to `ranked` in rising order, and their number to `count`. */
FID_MUST_USE fid_status_t fid_rank(const double *values, size_t rows, const fid_work_t *work,
                                   fid_ranked_t *ranked, size_t *count);

/* For short arrays with no NaN. */
void fid_sort_doubles(double *values, size_t count);

#endif
