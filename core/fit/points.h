/* A sample reduced to a few hundred weighted points with the same likelihood. */
#ifndef FID_POINTS_H
#define FID_POINTS_H

#include "input/sample.h"

typedef struct {
    size_t count;  /* by rising position */
    size_t padded; /* the arrays go on to this, with weight 0 */
    double *position, *df, *weight;
    double total; /* with the censored rows, which are one point */
} fid_points_t;

typedef struct {
    size_t exact_rows; /* up to this many, the points are the rows */
    double width;      /* of a bin */
    double reach;      /* past this position, bins widen in proportion */
    double df_width;   /* of a class; in log df, where the df are few */
} fid_binning_t;

FID_MUST_USE fid_status_t fid_points_make(const fid_sample_t *sample, const fid_kernel_t *kernel,
                                          fid_binning_t binning, const fid_work_t *work,
                                          fid_points_t *points);

/* Interpolated between rows, as is usual, so that it mirrors when the signs flip. */
double fid_points_quantile(const fid_points_t *points, double share);

#endif
