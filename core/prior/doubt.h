/* The doubt about the prior's weights, carried into anything that is computed from them. */
#ifndef FID_DOUBT_H
#define FID_DOUBT_H

#include "prior/learn.h"

typedef struct {
    size_t size;
    double *factors; /* of H, minus the Hessian of the fit's objective in the log weights */
} fid_doubt_t;

/* In scratch memory. */
FID_MUST_USE fid_status_t fid_doubt_init(fid_doubt_t *doubt, const fid_learnt_t *learnt,
                                         const fid_work_t *work);

/* d' H^-1 d, the variance of each of `count` quantities with these derivatives by the log weights.
 * `slopes` is [component][quantity], and is spoilt. */
void fid_doubt_variances(const fid_doubt_t *doubt, double *slopes, size_t count, double *variances);

/* d' H^-1 a: about how far the pseudo-counts have moved it. */
double fid_doubt_bias(const fid_doubt_t *doubt, const fid_prior_t *prior, const double *slopes);

/* The means over the table's own effects of `count` quantities, and their variances. `values` is
 * [component][quantity], and is spoilt. */
void fid_doubt_means(const fid_doubt_t *doubt, const fid_prior_t *prior, double *values,
                     size_t count, double *means, double *variances);

#endif
