/* A block of rows on its way from scores to fields. */
#ifndef FID_BLOCK_H
#define FID_BLOCK_H

#include "analysis.h"

typedef struct {
    const fid_analysis_t *analysis;
    size_t first, count;
    fid_fields_t wanted;
    double *out[FID_FIELD_COUNT]; /* NULL where a field is not wanted */
    const double *z, *null_mass, *estimate, *se;
    const double *df;                  /* NULL for a normal statistic */
    const double *null_mean, *null_sd; /* 0 and 1 under the theoretical null */
    /* The probability of a real effect below the null value, and of one above it. */
    double below[FID_BLOCK], above[FID_BLOCK];
    double spare[6][FID_BLOCK];
} fid_block_t;

/* Replaces normal scores of the rows' confidence distributions by effects. */
void fid_block_to_effects(const fid_block_t *block, double *values);

/* Each writes the wanted fields of its kind. */
void fid_block_intervals(const fid_block_t *block);
void fid_block_ellipsoids(const fid_block_t *block);
void fid_block_moments(const fid_block_t *block);
void fid_block_probabilities(const fid_block_t *block);

/* Prepares the tables that those need, if any. */
FID_MUST_USE fid_status_t fid_block_tabulate(fid_analysis_t *analysis, const fid_work_t *work);
FID_MUST_USE fid_status_t fid_ellipsoids_tabulate(fid_surface_t *radius, fid_span_t span,
                                                  const fid_work_t *work);

#endif
