/* Each row's distribution is its posterior; prior/ has the mathematics. The LFDR stays the
 * paper's. */
#include "method/posterior.h"

#include "options.h"
#include "prior/results.h"
#include "prior/stored.h"

static bool has_prior_for(const fid_fit_t *fit, const fid_reading_t *reading)
{
    return fit->prior.weights.count > 0 &&
           (fit->kind == FID_KIND_STATISTIC || reading->input.kind != FID_KIND_STATISTIC);
}

const char *fid_posterior_obstacle(const fid_options_t *options, const fid_plan_t *plan)
{
    for (size_t k = 0; k < plan->fit_count; k++)
        if (!has_prior_for(&plan->fit[k], &plan->reading))
            return "fit";
    const char *option = fid_options_of_paper(options);
    return option                                ? option
           : !plan->reading.has_sign             ? plan->reading.name
           : !fid_kernel_has_sign(&plan->kernel) ? "family"
                                                 : NULL;
}

static fid_status_t check(const fid_data_t *data, const fid_plan_t *plan, fid_error_t *error)
{
    (void)data;
    const char *obstacle = fid_posterior_obstacle(&plan->options, plan);
    fid_conflict_t conflict = {
        obstacle != NULL, "method", obstacle,
        plan->fit ? "the posterior needs a fit that was made with it, from rows like these. Fit "
                    "again, or leave `method` out"
                  : "only the paper's methods use that. Leave out one of the two"};
    return fid_refuse_conflicts(&conflict, 1, error);
}

/* ---- Columns ---- */

static bool wants(const fid_plan_t *plan, fid_field_t field)
{
    return (plan->choices.fields & FID_BIT(field)) != 0;
}

/* Most fields are kept as they are; the rest follow from others. */
static uint64_t columns(const fid_plan_t *plan)
{
    const uint64_t kept = FID_SCORE_OF(LOWER) | FID_SCORE_OF(UPPER) | FID_SCORE_OF(MEDIAN) |
                          FID_SCORE_OF(MEAN) | FID_SCORE_OF(SD) | FID_SCORE_OF(NULL_MASS) |
                          FID_SCORE_OF(PROB_POSITIVE) | FID_SCORE_OF(PROB_NEGATIVE) |
                          FID_SCORE_OF(PROB_ABOVE) | FID_SCORE_OF(PROB_BELOW) |
                          FID_SCORE_OF(PROB_REPLICATE) | FID_SCORE_OF(EXPECTED_LOSS);
    uint64_t wanted = plan->choices.fields << FID_SCORE_FIELDS & kept;
    if (wants(plan, FID_FIELD_SHRUNK) || wants(plan, FID_FIELD_SD))
        wanted |= FID_SCORE_OF(MEAN);
    if (wants(plan, FID_FIELD_INCLUDES_NULL))
        wanted |= FID_SCORE_OF(LOWER) | FID_SCORE_OF(UPPER);
    if (wants(plan, FID_FIELD_PROB_ABOVE) || wants(plan, FID_FIELD_PROB_BELOW))
        wanted |= FID_SCORE_OF(PROB_POSITIVE) | FID_SCORE_OF(PROB_NEGATIVE);
    if (wants(plan, FID_FIELD_LFSR))
        wanted |= FID_SCORE_OF(NULL_MASS) | FID_SCORE_OF(PROB_POSITIVE) |
                  FID_SCORE_OF(PROB_NEGATIVE) | FID_BIT(FID_SCORE_LIMIT);
    return wanted;
}

static void write_rows(fid_block_t *block)
{
    const fid_analysis_t *analysis = block->analysis;
    double *const *of = analysis->scores.of + FID_SCORE_FIELDS, *const *out = block->out;
    for (fid_field_t field = 0; field < FID_FIELD_COUNT; field++) {
        double *column = of[field == FID_FIELD_SHRUNK ? FID_FIELD_MEAN : field];
        if (out[field] && column)
            fid_block_copy(block, (fid_column_t){column, false}, NAN, out[field]);
    }
    for (size_t i = 0, row = block->first; out[FID_FIELD_INCLUDES_NULL] && i < block->count;
         i++, row++) {
        double lower = of[FID_FIELD_LOWER][row], null = block->null_value[i];
        out[FID_FIELD_INCLUDES_NULL][i] =
            isnan(lower) ? NAN : (double)(lower <= null && null <= of[FID_FIELD_UPPER][row]);
    }
    /* The point and the narrowest bumps cannot be told apart, so the LFDR is a floor. On the side
     * that a one-sided test ignores it says nothing of the sign. */
    for (size_t i = 0, row = block->first; out[FID_FIELD_LFSR] && i < block->count; i++, row++) {
        double lfsr = of[FID_FIELD_NULL_MASS][row] +
                      fid_min(of[FID_FIELD_PROB_POSITIVE][row], of[FID_FIELD_PROB_NEGATIVE][row]);
        bool is_tested = fid_towards(analysis->plan.kernel.alternative, block->z[i]) >= 0;
        out[FID_FIELD_LFSR][i] =
            fid_max(lfsr, is_tested ? analysis->scores.of[FID_SCORE_LIMIT][row] : 0);
    }
}

/* ---- Fitting ---- */

static fid_estimates_t estimates_of(const fid_study_t *study)
{
    const fid_sample_t *sample = study->sample;
    return (fid_estimates_t){.rows = sample->rows,
                             .z = sample->z,
                             .estimate = sample->estimate,
                             .se = sample->se,
                             .df = sample->row_df,
                             .weight = sample->weight,
                             .null_value = fid_sample_null_value(sample),
                             .null_mean = fid_or(study->plan->null_mean, 0),
                             .null_sd = fid_or(study->plan->null_sd, 1)};
}

static double median_z(const fid_mixture_t *mixture)
{
    const fid_kernel_t *kernel = &mixture->kernel;
    double position = fid_points_quantile(&mixture->points, 0.5);
    double z = fid_kernel_z(kernel, position, kernel->df);
    return fid_clamp(z, -FID_MAX_POSITION, FID_MAX_POSITION);
}

static fid_status_t learn(fid_study_t *study)
{
    const fid_plan_t *plan = study->plan;
    if (!columns(plan) && !fid_plan_needs(plan, FID_NEEDS_PRIOR) && !plan->options.describe &&
        !plan->fit)
        return FID_OK;
    fid_learnt_t *learnt = FID_TAKE(study->work->scratch, fid_learnt_t, 1);
    FID_TRY(fid_work_memory(study->work));
    learnt->estimates = estimates_of(study);
    study->learnt = learnt;
    if (!plan->fit)
        return fid_prior_learn(median_z(study->mixture), &plan->cut, study->work, learnt);
    fid_prior_restore(&plan->fit->prior, plan->fit->kind == FID_KIND_STATISTIC, learnt);
    return FID_OK;
}

static fid_status_t fit(fid_study_t *study)
{
    const fid_plan_t *plan = study->plan;
    const fid_learnt_t *learnt = study->learnt;
    double *const *of = study->scores.of;
    if (!learnt)
        return FID_OK;
    double *const discounted[] = {of[FID_SCORE_LIMIT], of[FID_SCORE_Q_VALUE],
                                  of[FID_SCORE_LFDR_LOWER], of[FID_SCORE_LFDR_UPPER]};
    if (plan->fit && of[FID_SCORE_LIMIT])
        FID_TRY(
            fid_prior_discount_noisy(learnt, discounted, FID_COUNT_OF(discounted), study->work));
    fid_scale_t scale = plan->reading.input.scale;
    fid_results_t results = {.of = of + FID_SCORE_FIELDS,
                             .below = {plan->lower_tail.below, plan->upper_tail.below},
                             .above = {plan->lower_tail.above, plan->upper_tail.above},
                             .threshold = plan->threshold,
                             .critical = fid_plan_critical(plan),
                             .effects_are_logs =
                                 scale == FID_SCALE_RATIO || scale == FID_SCALE_LIFT};
    return fid_results_fill(&results, &learnt->model.prior, &learnt->estimates, &learnt->extent,
                            study->work);
}

const fid_method_descriptor_t fid_method_posterior = {
    .has_prior = true,
    .lfdr = FID_SCORE_LIMIT,
    .check = check,
    .columns = columns,
    .learn = learn,
    .fit = fit,
    .rows = write_rows,
};
