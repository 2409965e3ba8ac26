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

/* Sets the kernel and the points, which then stay as they are; or takes the plan's stored fit. */
FID_MUST_USE fid_status_t fid_mixture_init(const fid_plan_t *plan, const fid_sample_t *sample,
                                           const fid_work_t *work, fid_mixture_t *mixture);

/* Fits the plan's model, unless the fit is stored. All of K is traced only if the rows are to be
 * `averaged` over it, or the plan needs it otherwise. */
FID_MUST_USE fid_status_t fid_mixture_fit(const fid_plan_t *plan, bool averaged,
                                          const fid_work_t *work, fid_mixture_t *mixture);

#endif
