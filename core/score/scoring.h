/* The ways in which a sample's rows are scored against a mixture. Each has a file of its own. */
#ifndef FID_SCORING_H
#define FID_SCORING_H

#include "score/scores.h"

typedef struct {
    const fid_sample_t *sample;
    const fid_mixture_t *mixture;
    const fid_work_t *work;
    /* For a stored fit, otherwise NULL: the odds, against the null, that a row is a kind of effect
     * that the fit never saw, and the probability that it is. */
    double *novel_odds, *novel_share;
} fid_scoring_t;

/* Writes a smooth function of position and df for every row, through a table if that pays. */
FID_MUST_USE fid_status_t fid_score_smooth(const fid_scoring_t *scoring, fid_smooth_t *function,
                                           const void *context, void (*finish)(double *, size_t),
                                           double *out);

FID_MUST_USE fid_status_t fid_score_novelty(fid_scoring_t *scoring);

static inline double fid_with_novelty(const fid_scoring_t *scoring, size_t row, double lfdr)
{
    return scoring->novel_odds ? lfdr / (1 + scoring->novel_odds[row] * lfdr) : lfdr;
}

/* The LFDR, averaged over a blend. */
FID_MUST_USE fid_status_t fid_score_lfdr(const fid_scoring_t *scoring, fid_blend_t blend,
                                         double *out);

/* The posterior mean of the location, averaged over a blend. */
FID_MUST_USE fid_status_t fid_score_shrunk(const fid_scoring_t *scoring, fid_blend_t blend,
                                           double *out);

/* The paper's Monte Carlo: fills the null mass and the drawn quantiles. */
FID_MUST_USE fid_status_t fid_score_draws(const fid_scoring_t *scoring, fid_blend_t blend,
                                          const fid_plan_t *plan, const fid_scores_t *scores);

/* Efron's LFDR from a smoothed histogram. */
FID_MUST_USE fid_status_t fid_score_histogram(const fid_scoring_t *scoring, double *out);

/* Q-values from the sample's own ranks. `out` may be NULL; so may `fit`, which otherwise gets the
 * two curves that fid_score_stored_q reads, in kept memory. */
FID_MUST_USE fid_status_t fid_score_q(const fid_scoring_t *scoring, const double *lfdr, double *out,
                                      fid_fit_t *fit);
FID_MUST_USE fid_status_t fid_score_stored_q(const fid_scoring_t *scoring, const double *lfdr,
                                             double *out);

/* Replaces each z by its p-value. */
void fid_p_values(fid_alternative_t alternative, double *values, size_t count);

#endif
