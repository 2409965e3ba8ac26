/* Efron's (2004) empirical null: the normal distribution that fits the centre of the z values. */
#ifndef FID_EMPIRICAL_NULL_H
#define FID_EMPIRICAL_NULL_H

#include "fit/points.h"

enum { FID_LEAST_EMPIRICAL_ROWS = 200 };

typedef struct {
    bool has_peak; /* if not, the rest means nothing */
    double mean, sd;
    double mean_se, sd_se;
} fid_centre_t;

/* `points` are of the sample's z, as the kernel takes it; they give the starting values. */
fid_centre_t fid_centre_fit(const fid_sample_t *sample, const fid_kernel_t *kernel,
                            const fid_points_t *points);

/* The same for null_model=empirical, which refuses a table that cannot support it. */
FID_MUST_USE fid_status_t fid_empirical_null(const fid_sample_t *sample, const fid_kernel_t *kernel,
                                             const fid_work_t *work, fid_centre_t *centre);

/* Moves z to the scale of a null with this mean and sd, and measures the sample again. */
void fid_sample_standardise(fid_sample_t *sample, const fid_kernel_t *kernel, double mean,
                            double sd);

#endif
