/* The rows that one fit is made from: a whole table, or one of its groups. */
#ifndef FID_SAMPLE_H
#define FID_SAMPLE_H

#include "family/kernel.h"
#include "maths/surface.h"
#include "support/column.h"

/* Beyond this, rounding in the log-likelihood is felt in its root. */
#define FID_MAX_TOTAL_COUNT 1e12

typedef struct {
    size_t rows;
    double *z;              /* NaN in a row that is left out */
    const double *position; /* may be z itself */
    fid_column_t df;        /* the family's; absent if it has none */
    fid_column_t weight;    /* absent means 1 */
    fid_column_t given_lfdr;
    fid_column_t estimate, se, null_value, row_df; /* as in fid_statistics_t */
    const size_t *table_rows; /* a group's rows in the table; NULL for the table itself */

    /* Set by fid_sample_measure. */
    size_t used;
    double total; /* of the weights */
    fid_span_t span;
} fid_sample_t;

static inline size_t fid_sample_table_row(const fid_sample_t *sample, size_t row)
{
    return sample->table_rows && row != FID_NOWHERE ? sample->table_rows[row] : row;
}

/* The null value of its rows, on the analysis scale. */
double fid_sample_null_value(const fid_sample_t *sample);

/* Again whenever z changes. */
void fid_sample_measure(fid_sample_t *sample, const fid_kernel_t *kernel);

/* Positions as the kernel takes them, and their df. Returns the df, which may be in `spare`. */
const double *fid_sample_block(const fid_sample_t *sample, const fid_kernel_t *kernel, size_t first,
                               size_t count, double *position, double *spare);

#endif
