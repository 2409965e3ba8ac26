/* The signed root of the profile likelihood of pi0, one value at a time:
 *
 *     r(pi0) = sign(pi0 - estimate) sqrt(2 (l(estimate) - l(pi0))),   K(pi0) = Phi(r). */
#ifndef FID_LIKELIHOOD_ROOT_H
#define FID_LIKELIHOOD_ROOT_H

#include "fit/solver.h"
#include "input/fit.h"

typedef struct {
    fid_solver_t *solver;
    const fid_work_t *work;
    double logit_estimate;
    double *inverse_best; /* 1 / each point's density at the estimate */
    double bootstrap_se;  /* NaN unless the bootstrap sets K's width */
} fid_likelihood_t;

/* A node, with what the choice of further nodes needs to know. */
typedef struct {
    fid_node_t node;
    double pi0;
    const double *lfdr; /* of each point */
    double least_lfdr, most_lfdr;
} fid_evaluation_t;

/* The solver must be at its maximum, with the null's weight at `logit_estimate`. */
FID_MUST_USE fid_status_t fid_likelihood_init(fid_likelihood_t *likelihood, fid_solver_t *solver,
                                              double logit_estimate, const fid_work_t *work);

/* Refits the locations' weights at this pi0, starting from `start`. */
FID_MUST_USE fid_status_t fid_likelihood_evaluate(const fid_likelihood_t *likelihood,
                                                  double logit_pi0, const double *start,
                                                  double tolerance, fid_evaluation_t *evaluation);

/* The standard deviation of the estimate of pi0 over resampled tables. */
FID_MUST_USE fid_status_t fid_bootstrap_se(fid_solver_t *solver, const double *best_weights,
                                           double seed, const fid_work_t *work, double *se);

#endif
