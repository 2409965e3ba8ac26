/* The counts n of a mixture's components that maximise
 *
 *     sum_i weight_i log sum_j L_ij n_j  +  sum_j a_j log n_j  -  sum_j n_j.
 *
 * With pseudo-counts a > 0 that is concave, and has one solution, in the interior. */
#ifndef FID_COUNTS_H
#define FID_COUNTS_H

#include "prior/components.h"

typedef struct {
    size_t rows, size;        /* size is a multiple of FID_LANES */
    const double *likelihood; /* [row][component] */
    const double *weight, *pseudo_count;
    double total; /* of the weights */
} fid_counting_t;

/* Improves `counts`, or starts afresh if the first is NaN, until a step gains less than
 * `tolerance`. */
FID_MUST_USE fid_status_t fid_counts_solve(const fid_counting_t *problem, double tolerance,
                                           const fid_work_t *work, double *counts);

/* Minus the Hessian in log n, as fid_cholesky's factors in size x size numbers. */
void fid_counts_information(const fid_counting_t *problem, const double *counts, double *factors);

#endif
