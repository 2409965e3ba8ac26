#include "score/scores.h"

#include "maths/normal.h"
#include "score/scoring.h"

#include <string.h>

fid_status_t fid_scores_init(fid_scores_t *scores, const fid_plan_t *plan, uint64_t own,
                             size_t rows, fid_arena_t *arena)
{
    static const fid_needs_t serves[FID_SCORE_COUNT] = {
        [FID_SCORE_LIMIT] = FID_NEEDS_Q | FID_NEEDS_Q_CURVES,
        [FID_SCORE_Q_VALUE] = FID_NEEDS_Q,
        [FID_SCORE_LFDR_LOWER] = FID_NEEDS_LFDR_LIMITS,
        [FID_SCORE_LFDR_UPPER] = FID_NEEDS_LFDR_LIMITS,
    };
    *scores = (fid_scores_t){0};
    for (int score = FID_SCORE_NONE + 1; score < FID_SCORE_COUNT; score++)
        if (fid_plan_needs(plan, serves[score]) || own & FID_BIT(score))
            scores->of[score] = FID_TAKE(arena, double, rows);
    return arena->failed ? FID_NO_MEMORY : FID_OK;
}

static fid_status_t score_mixing(const fid_study_t *study, fid_mixing_t mixing, double *out)
{
    return fid_score_lfdr(study, (fid_quadrature_t){1, &mixing}, out);
}

static fid_status_t widen_limits(const fid_study_t *study, fid_mixing_t mixing, double *lfdr)
{
    double *lower = study->scores.of[FID_SCORE_LFDR_LOWER],
           *upper = study->scores.of[FID_SCORE_LFDR_UPPER];
    FID_TRY(score_mixing(study, mixing, lfdr));
    for (size_t row = 0; row < study->sample->rows; row++) {
        lower[row] = fid_min(lower[row], lfdr[row]);
        upper[row] = fid_max(upper[row], lfdr[row]);
    }
    return FID_OK;
}

/* The range of the LFDR while pi0 stays within its limits. The weights are refitted along with pi0,
 * so the LFDR may turn on the way, though only at a node. */
static fid_status_t fill_lfdr_limits(const fid_study_t *study)
{
    const fid_fit_t *fit = &study->mixture->fit;
    size_t rows = study->sample->rows;
    double root = fid_normal_critical(study->plan->choices.level);
    double *lower = study->scores.of[FID_SCORE_LFDR_LOWER];
    double *lfdr = FID_TAKE(study->work->scratch, double, rows);
    FID_TRY(fid_work_memory(study->work));
    FID_TRY(score_mixing(study, fid_confidence_quantile(fit, -root), lower));
    memcpy(study->scores.of[FID_SCORE_LFDR_UPPER], lower, rows * sizeof *lower);
    for (size_t k = 0; k < fit->node_count; k++)
        if (fabs(fit->nodes[k].root) < root)
            FID_TRY(widen_limits(study, fid_mixing_of(&fit->nodes[k]), lfdr));
    return widen_limits(study, fid_confidence_quantile(fit, root), lfdr);
}

fid_status_t fid_scores_fill(fid_study_t *study)
{
    const fid_plan_t *plan = study->plan;
    fid_fit_t *fit = &study->mixture->fit;
    double *const *of = study->scores.of;
    if (plan->fit)
        FID_TRY(fid_score_novelty(study));
    if (of[FID_SCORE_LIMIT])
        FID_TRY(score_mixing(study, fid_mixing_of(&fit->limit), of[FID_SCORE_LIMIT]));
    /* Early, so that the sorts have given their memory back before other columns are touched. */
    if (plan->fit && fid_plan_needs(plan, FID_NEEDS_Q))
        FID_TRY(fid_score_stored_q(study, of[FID_SCORE_LIMIT], of[FID_SCORE_Q_VALUE]));
    else if (fid_plan_needs(plan, FID_NEEDS_Q | FID_NEEDS_Q_CURVES))
        FID_TRY(fid_score_q(study, of[FID_SCORE_LIMIT], of[FID_SCORE_Q_VALUE],
                            fid_plan_needs(plan, FID_NEEDS_Q_CURVES) ? fit : NULL));
    if (of[FID_SCORE_LFDR_LOWER])
        FID_TRY(fill_lfdr_limits(study));
    return FID_OK;
}
