/* What is worked out for every row ahead of time. The sets follow from these on demand. */
#ifndef FID_SCORES_H
#define FID_SCORES_H

#include "fit/confidence.h"
#include "fit/mixture.h"

typedef enum {
    FID_SCORE_LIMIT, /* the LFDR at the upper limit of pi0 */
    FID_SCORE_MASS,  /* the method's null mass, unless that is the limit's or 0 */
    FID_SCORE_Q_VALUE,
    FID_SCORE_LFDR_LOWER,
    FID_SCORE_LFDR_UPPER,
    FID_SCORE_SHRUNK, /* in units of the locations */
    /* Monte Carlo quantiles, as fid_set_quantile gives them. */
    FID_SCORE_DRAWN_LOWER,
    FID_SCORE_DRAWN_UPPER,
    FID_SCORE_DRAWN_MEDIAN,
    FID_SCORE_COUNT
} fid_score_t;

/* A column is NULL if the plan has no use for it, and NaN in the rows that are left out. */
typedef struct {
    double *of[FID_SCORE_COUNT];
} fid_scores_t;

FID_MUST_USE fid_status_t fid_scores_init(fid_scores_t *scores, const fid_plan_t *plan, size_t rows,
                                          fid_arena_t *arena);

/* Fills every column. If the plan describes the fit, also sets its q-value curves. */
FID_MUST_USE fid_status_t fid_scores_fill(const fid_scores_t *scores, const fid_plan_t *plan,
                                          const fid_sample_t *sample, fid_mixture_t *mixture,
                                          const fid_work_t *work);

/* Where the fields `lfdr` and `null_mass` come from. */
fid_score_t fid_score_of_lfdr(fid_method_t method);
fid_score_t fid_score_of_mass(fid_method_t method);

/* The mixtures that a method averages over; `single` is room for a lone one. */
FID_MUST_USE fid_status_t fid_blend_of(fid_method_t method, const fid_fit_t *fit,
                                       const fid_work_t *work, fid_atom_t *single,
                                       fid_blend_t *blend);

#endif
