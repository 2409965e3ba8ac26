/* The ways in which a sample's rows are scored against a mixture. Each has a file of its own. */
#ifndef FID_SCORING_H
#define FID_SCORING_H

#include "score/context.h"

/* Writes a smooth function of position and df for every row, through a table if that pays. */
FID_MUST_USE fid_status_t fid_score_smooth(const fid_study_t *study, fid_smooth_t *function,
                                           const void *context, void (*finish)(double *, size_t),
                                           double *out);

FID_MUST_USE fid_status_t fid_score_novelty(fid_study_t *study);

static inline double fid_with_novelty(const fid_study_t *study, size_t row, double lfdr)
{
    return study->novel_odds ? lfdr / (1 + study->novel_odds[row] * lfdr) : lfdr;
}

/* The LFDR, averaged over a quadrature. */
FID_MUST_USE fid_status_t fid_score_lfdr(const fid_study_t *study, fid_quadrature_t quadrature,
                                         double *out);

/* The posterior mean of the location, averaged over a quadrature. */
FID_MUST_USE fid_status_t fid_score_shrunk(const fid_study_t *study, fid_quadrature_t quadrature,
                                           double *out);

/* Q-values from the sample's own ranks. `out` may be NULL; so may `fit`, which otherwise gets the
 * two curves that fid_score_stored_q reads, in kept memory. */
FID_MUST_USE fid_status_t fid_score_q(const fid_study_t *study, const double *lfdr, double *out,
                                      fid_fit_t *fit);
FID_MUST_USE fid_status_t fid_score_stored_q(const fid_study_t *study, const double *lfdr,
                                             double *out);

#endif
