/* A table's estimates and standard errors, as the prior and the posterior take them. */
#ifndef FID_ESTIMATES_H
#define FID_ESTIMATES_H

#include "maths/scalar.h"
#include "support/column.h"
#include "support/work.h"

/* Farther from the null than this, a row's posterior only moves along with it. */
#define FID_MAX_T 1e12
/* To the prior, a standard error beyond e^7, about 1,000, times the typical one counts as that. */
#define FID_MAX_LOG_SE 7.0

typedef struct {
    size_t rows;
    const double *z;           /* standardised by the null; NaN in a row that is left out */
    fid_column_t estimate, se; /* an absent se is 1, and one that is NaN counts as typical */
    fid_column_t df, weight;   /* absent for a normal statistic, and for one row each */
    double null_value, null_mean, null_sd;
} fid_estimates_t;

/* All that the posterior depends on, in standard errors. */
typedef struct {
    double t;      /* (estimate - null value) / se; NaN in a row that is left out */
    double log_se; /* beside the table's typical one */
    double df;     /* infinite for a normal statistic */
} fid_row_t;

typedef struct {
    double t[FID_BLOCK], log_se[FID_BLOCK], df[FID_BLOCK], weight[FID_BLOCK];
} fid_row_block_t;

typedef struct {
    fid_row_t low, high;
    size_t used;
    double total; /* of the weights */
} fid_extent_t;

/* The geometric mean of the standard errors, as a log. */
double fid_estimates_log_typical(const fid_estimates_t *estimates);

void fid_estimates_load(const fid_estimates_t *estimates, double log_typical, size_t first,
                        size_t count, fid_row_block_t *block);
fid_extent_t fid_estimates_extent(const fid_estimates_t *estimates, double log_typical);

static inline fid_row_t fid_row_of(const fid_row_block_t *block, size_t i)
{
    return (fid_row_t){block->t[i], block->log_se[i], block->df[i]};
}

static inline double fid_limited_log_se(double log_se)
{
    return fid_clamp(log_se, -FID_MAX_LOG_SE, FID_MAX_LOG_SE);
}

/* A row's standard error under the table's null. */
static inline double fid_estimates_se(const fid_estimates_t *estimates, size_t row)
{
    return estimates->null_sd * fid_column_at(estimates->se, row, 1);
}

/* The effect that lies `value` standard errors from the null value in a row whose
 * statistic was loaded as `t`. */
double fid_estimates_effect(const fid_estimates_t *estimates, size_t row, double t, double value);

#endif
