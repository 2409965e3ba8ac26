/* The mean and sd of a table's true effects, measured from the null value. */
#ifndef FID_PRIOR_MOMENTS_H
#define FID_PRIOR_MOMENTS_H

#include "prior/doubt.h"

typedef struct {
    fid_estimate_t mean, sd;
} fid_effect_moments_t;

/* `critical` is the normal score of the limits. */
FID_MUST_USE fid_status_t fid_effect_moments(const fid_learnt_t *learnt, const fid_doubt_t *doubt,
                                             double critical, const fid_work_t *work,
                                             fid_effect_moments_t *moments);

#endif
