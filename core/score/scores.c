/* Which columns a plan needs, and how each method fills them. */
#include "score/scoring.h"

#include "maths/normal.h"

fid_score_t fid_score_of_lfdr(fid_method_t method)
{
    return method == FID_METHOD_PROPAGATED ? FID_SCORE_LIMIT : fid_score_of_mass(method);
}

fid_score_t fid_score_of_mass(fid_method_t method)
{
    return method == FID_METHOD_LIMIT ? FID_SCORE_LIMIT : FID_SCORE_MASS;
}

fid_status_t fid_scores_init(fid_scores_t *scores, const fid_plan_t *plan, size_t rows,
                             fid_arena_t *arena)
{
    bool drawn_ends = plan->draws > 0 && plan->shape == FID_SHAPE_EQUAL_TAILED &&
                      fid_plan_wants(plan, FID_SET_FIELDS);
    bool needed[FID_SCORE_COUNT] = {
        [FID_SCORE_LIMIT] = plan->describe || fid_plan_wants(plan, FID_Q_FIELDS),
        [FID_SCORE_Q_VALUE] = fid_plan_wants(plan, FID_Q_FIELDS),
        [FID_SCORE_LFDR_LOWER] = fid_plan_wants(plan, FID_LFDR_LIMIT_FIELDS),
        [FID_SCORE_LFDR_UPPER] = fid_plan_wants(plan, FID_LFDR_LIMIT_FIELDS),
        [FID_SCORE_SHRUNK] = fid_plan_wants(plan, FID_FIELD(SHRUNK)),
        [FID_SCORE_DRAWN_LOWER] = drawn_ends,
        [FID_SCORE_DRAWN_UPPER] = drawn_ends,
        [FID_SCORE_DRAWN_MEDIAN] = plan->draws > 0 && fid_plan_wants(plan, FID_FIELD(MEDIAN)),
    };
    if (plan->method != FID_METHOD_CONFIDENCE) {
        needed[fid_score_of_lfdr(plan->method)] |= fid_plan_wants(plan, FID_FIELD(LFDR));
        needed[fid_score_of_mass(plan->method)] |= fid_plan_wants(plan, FID_MASS_FIELDS);
    }
    for (int score = 0; score < FID_SCORE_COUNT; score++)
        scores->of[score] = needed[score] ? FID_TAKE(arena, double, rows) : NULL;
    return arena->failed ? FID_NO_MEMORY : FID_OK;
}

fid_status_t fid_blend_of(fid_method_t method, const fid_fit_t *fit, const fid_work_t *work,
                          fid_atom_t *single, fid_blend_t *blend)
{
    if (method != FID_METHOD_MLE && method != FID_METHOD_LIMIT)
        return fid_confidence_blend(fit, work, blend);
    *single = fid_atom_of(method == FID_METHOD_MLE ? &fit->mle : &fit->limit);
    *blend = (fid_blend_t){1, single};
    return FID_OK;
}

static fid_status_t score_atom(const fid_scoring_t *scoring, fid_atom_t atom, double *out)
{
    return fid_score_lfdr(scoring, (fid_blend_t){1, &atom}, out);
}

static fid_status_t fill_mass(const fid_scoring_t *scoring, const fid_plan_t *plan,
                              fid_blend_t blend, const fid_scores_t *scores)
{
    const fid_sample_t *sample = scoring->sample;
    double *mass = scores->of[FID_SCORE_MASS];
    if (plan->draws > 0)
        return fid_score_draws(scoring, blend, plan, scores);
    if (plan->method == FID_METHOD_HISTOGRAM)
        return fid_score_histogram(scoring, mass);
    if (plan->method != FID_METHOD_GIVEN)
        return fid_score_lfdr(scoring, blend, mass);
    for (size_t row = 0; row < sample->rows; row++)
        mass[row] = isnan(sample->z[row]) ? NAN : fid_column_at(sample->given_lfdr, row, NAN);
    return FID_OK;
}

/* The weights are refitted along with pi0, so the two limits could come out in either order. */
static fid_status_t fill_lfdr_limits(const fid_scoring_t *scoring, double level, double *lower,
                                     double *upper)
{
    const fid_mixture_t *mixture = scoring->mixture;
    double root = fid_normal_quantile((1 - level) / 2);
    for (size_t k = 0; k < 2; k++) {
        fid_atom_t atom = k < mixture->bound_count
                              ? fid_atom_of(&mixture->bounds[k])
                              : fid_confidence_quantile(&mixture->fit, k == 0 ? root : -root);
        FID_TRY(score_atom(scoring, atom, k == 0 ? lower : upper));
    }
    for (size_t row = 0; row < scoring->sample->rows; row++) {
        double least = fid_min(lower[row], upper[row]);
        upper[row] = fid_max(lower[row], upper[row]);
        lower[row] = least;
    }
    return FID_OK;
}

static fid_status_t fill_q(const fid_scoring_t *scoring, const fid_plan_t *plan,
                           const fid_scores_t *scores, fid_fit_t *fit)
{
    double *limit = scores->of[FID_SCORE_LIMIT], *q = scores->of[FID_SCORE_Q_VALUE];
    if (plan->fit)
        return fid_score_stored_q(scoring, limit, q);
    return fid_score_q(scoring, limit, q, plan->describe ? fit : NULL);
}

fid_status_t fid_scores_fill(const fid_scores_t *scores, const fid_plan_t *plan,
                             const fid_sample_t *sample, fid_mixture_t *mixture,
                             const fid_work_t *work)
{
    double *const *of = scores->of;
    fid_scoring_t scoring = {.sample = sample, .mixture = mixture, .work = work};
    if (plan->fit)
        FID_TRY(fid_score_novelty(&scoring));
    if (of[FID_SCORE_LIMIT])
        FID_TRY(score_atom(&scoring, fid_atom_of(&mixture->fit.limit), of[FID_SCORE_LIMIT]));
    /* Early, so that the sorts have given their memory back before other columns are touched. */
    if (of[FID_SCORE_Q_VALUE] || plan->describe)
        FID_TRY(fill_q(&scoring, plan, scores, &mixture->fit));
    fid_atom_t single;
    fid_blend_t blend = {0};
    if (of[FID_SCORE_MASS] || of[FID_SCORE_SHRUNK])
        FID_TRY(fid_blend_of(plan->method, &mixture->fit, work, &single, &blend));
    if (of[FID_SCORE_MASS])
        FID_TRY(fill_mass(&scoring, plan, blend, scores));
    if (of[FID_SCORE_SHRUNK])
        FID_TRY(fid_score_shrunk(&scoring, blend, of[FID_SCORE_SHRUNK]));
    if (of[FID_SCORE_LFDR_LOWER])
        FID_TRY(fill_lfdr_limits(&scoring, plan->choices.level, of[FID_SCORE_LFDR_LOWER],
                                 of[FID_SCORE_LFDR_UPPER]));
    return FID_OK;
}
