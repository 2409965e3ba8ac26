/* What the posterior says of each row of a table. */
#ifndef FID_PRIOR_RESULTS_H
#define FID_PRIOR_RESULTS_H

#include "prior/prior.h"

typedef struct {
    /* By field: NULL where it is not wanted, and NaN in a row left out. The probabilities of the
     * threshold need those of both signs. */
    double *const *of;
    double below[2], above[2]; /* the probabilities beyond the lower and the upper end */
    double threshold;
    double critical;       /* the normal score that a repeat must pass */
    bool effects_are_logs; /* so that a loss is 1 - exp(effect), from the null value */
} fid_results_t;

FID_MUST_USE fid_status_t fid_results_fill(const fid_results_t *results, const fid_prior_t *prior,
                                           const fid_estimates_t *estimates,
                                           const fid_extent_t *extent, const fid_work_t *work);

#endif
