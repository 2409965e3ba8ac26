/* From a sample to a fit: the locations, their weights, and the confidence distribution of pi0. */
#ifndef FID_MIXTURE_H
#define FID_MIXTURE_H

#include "family/basis.h"
#include "fit/points.h"
#include "input/plan.h"

/* Used where it was made: `basis` points at `kernel`, and `fit` at the basis's locations. */
typedef struct {
    fid_fit_t fit; /* in scratch memory; its q-value curves are left empty */
    fid_kernel_t kernel;
    fid_basis_t basis;
    fid_points_t points; /* none for a stored fit */
    bool converged;
} fid_mixture_t;

/* Fits the plan's model to the sample, or takes the plan's stored fit. All of K is traced only if
 * the rows are to be `averaged` over it, or the plan needs it otherwise. */
FID_MUST_USE fid_status_t fid_mixture_make(const fid_plan_t *plan, const fid_sample_t *sample,
                                           bool averaged, const fid_work_t *work,
                                           fid_mixture_t *mixture);

#endif
