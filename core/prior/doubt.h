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

/* d' H^-1 d, the variance of a quantity with these derivatives by the log weights. */
double fid_doubt_variance(const fid_doubt_t *doubt, const double *slopes);

/* d' H^-1 a: about how far the pseudo-counts have moved it. */
double fid_doubt_bias(const fid_doubt_t *doubt, const fid_prior_t *prior, const double *slopes);

/* The mean of `values`, one for each component, over the table's own effects, and its variance. */
double fid_doubt_mean(const fid_doubt_t *doubt, const fid_prior_t *prior, const double *values,
                      double *variance);

#endif
