/* A block of rows on its way from scores to fields. */
#ifndef FID_BLOCK_H
#define FID_BLOCK_H

#include "sets/results.h"

typedef struct {
    const fid_analysis_t *analysis;
    size_t first, count;
    fid_needs_t needs;            /* of the fields that are wanted */
    double *out[FID_FIELD_COUNT]; /* on the analysis scale; NULL where a field is not wanted */
    const double *z;              /* NaN in a row that is left out, whose results are discarded */

    /* Set by fid_block_gather. */
    const double *estimate, *se, *null_value;
    const double *df;                  /* NULL for a normal statistic */
    const double *null_mean, *null_sd; /* of z; 0 and 1 under the theoretical null */

    /* Of the paper's distribution: the mass at the null value, and below and above it. */
    const double *null_mass;
    double below[FID_BLOCK], above[FID_BLOCK];
    double spare[7][FID_BLOCK];
} fid_block_t;

/* Prepares the tables that turn normal scores into effects, if they pay. */
FID_MUST_USE fid_status_t fid_block_tabulate(fid_analysis_t *analysis, const fid_work_t *work);

void fid_block_gather(fid_block_t *block);

void fid_block_copy(const fid_block_t *block, fid_column_t column, double absent, double *out);

/* Replaces normal scores of the rows' confidence distributions by effects, and NaN by the null
 * value. */
void fid_block_to_effects(const fid_block_t *block, double *values);

/* A limit of the ordinary interval. */
void fid_block_ordinary(const fid_block_t *block, fid_tail_t tail, double *out);

#endif
