/* The sum of the chosen rows' effects, measured from the null value. Its mean is the sum of their
 * posterior means, whatever data they were chosen by. Its variance is the sum of their variances,
 * plus the doubt about the prior that they all lean on, plus what shared controls add: a row's mean
 * moves by g = variance / se^2 of any error in its estimate, so the rows of one control covary by
 * g_i g_k times the covariance of their errors. Ratios add as logs, and so compound.
 *
 * A bias in the rows' means grows as their number, and would outrun all of that. So the variance
 * also has the square of each bias that the model may have. */
#include "summary/summary.h"

#include "maths/vector.h"
#include "prior/doubt.h"
#include "prior/posterior.h"
#include "prior/results.h"
#include "support/gather.h"
#include "support/sort.h"

/* Shares of a row's mean, found by simulation. A tight cluster of effects is drawn to the nearest
 * bump, by this times the grid's step. And the prior does not learn how the true standard errors
 * are spread, which may be worth this over the df. */
#define GRID_BIAS 0.25
#define DF_BIAS 0.25

typedef struct {
    const fid_study_t *study;
    fid_estimates_t chosen; /* gathered */
    size_t *rows;           /* of the sample */
    double unit;            /* in which variances are summed, so that they stay finite */
    double *sd;
    double n, raw, mean, variance;
} total_t;

static bool is_chosen(const fid_study_t *study, size_t row)
{
    const fid_sample_t *sample = study->sample;
    const fid_options_t *options = &study->plan->options;
    if (isnan(sample->z[row] + fid_column_at(sample->se, row, 1)))
        return false;
    if (options->total == FID_TOTAL_SELECTED)
        return fid_column_at(study->data->columns[FID_COLUMN_SELECTED],
                             fid_sample_table_row(sample, row), 0) == 1;
    return options->total == FID_TOTAL_ALL ||
           (study->scores.of[FID_SCORE_Q_VALUE][row] <= options->fdr &&
            (sample->z[row] > 0) == (options->total == FID_TOTAL_GAINS));
}

static fid_status_t choose(total_t *total)
{
    const fid_study_t *study = total->study;
    fid_arena_t *arena = study->work->scratch;
    size_t *rows = total->rows = FID_TAKE(arena, size_t, study->sample->used), count = 0;
    FID_TRY(fid_work_memory(study->work));
    for (size_t row = 0; row < study->sample->rows; row++)
        if (is_chosen(study, row))
            rows[count++] = row;
    fid_estimates_t *chosen = &total->chosen;
    *chosen = study->learnt->estimates;
    if (count == chosen->rows)
        return FID_OK;
    chosen->rows = count;
    chosen->z = fid_column_gather((fid_column_t){chosen->z, false}, rows, count, arena).values;
    chosen->estimate = fid_column_gather(chosen->estimate, rows, count, arena);
    chosen->se = fid_column_gather(chosen->se, rows, count, arena);
    chosen->df = fid_column_gather(chosen->df, rows, count, arena);
    chosen->weight = fid_column_gather(chosen->weight, rows, count, arena);
    return fid_work_memory(study->work);
}

/* g, without the variance that the guard against a shared error adds to `sd`. */
static double following(const total_t *total, size_t i)
{
    const fid_prior_t *prior = &total->study->learnt->model.prior;
    double se = fid_estimates_se(&total->chosen, i), sd = total->sd[i] / se;
    double typical = total->chosen.null_sd * exp(prior->log_typical_se);
    double shift = prior->shift * (prior->on_z_scale ? 1 : fid_min(typical / se, 1));
    return fid_max(sd * sd - prior->shift_chance * (1 - prior->shift_chance) * shift * shift, 0);
}

static fid_status_t add_rows(total_t *total, const fid_extent_t *extent)
{
    const fid_work_t *work = total->study->work;
    const fid_estimates_t *chosen = &total->chosen;
    const fid_prior_t *prior = &total->study->learnt->model.prior;
    double *of[FID_FIELD_COUNT] = {NULL};
    double *mean = of[FID_FIELD_MEAN] = FID_TAKE(work->scratch, double, chosen->rows);
    total->sd = of[FID_FIELD_SD] = FID_TAKE(work->scratch, double, chosen->rows);
    FID_TRY(fid_work_memory(work));
    FID_TRY(fid_results_fill(&(fid_results_t){.of = of, .threshold = NAN}, prior, chosen, extent,
                             work));
    double typical = chosen->null_sd * exp(prior->log_typical_se);
    double of_grid = 0, of_df = 0, shared = 0;
    for (size_t i = 0; i < chosen->rows; i++) {
        double weight = fid_column_at(chosen->weight, i, 1), sd = total->sd[i] / total->unit;
        double part = weight * ((mean[i] - chosen->null_value) / total->unit);
        of_grid += GRID_BIAS * prior->components.step * fid_max(1 - following(total, i), 0) * part;
        of_df +=
            DF_BIAS / fid_max(fid_or(fid_column_at(chosen->df, i, INFINITY), INFINITY), 1) * part;
        shared += weight * (fid_min(fid_estimates_se(chosen, i), typical) / total->unit);
        total->n += weight;
        total->raw += weight * (fid_column_at(chosen->estimate, i, NAN) - chosen->null_value);
        total->mean += weight * (mean[i] - chosen->null_value);
        total->variance += weight * sd * sd;
    }
    total->variance +=
        of_grid * of_grid + of_df * of_df + (1 - fid_prior_sure_noise(prior)) * shared * shared;
    return FID_OK;
}

static fid_status_t add_doubt(total_t *total, const fid_extent_t *extent)
{
    const fid_work_t *work = total->study->work;
    const fid_prior_t *prior = &total->study->learnt->model.prior;
    fid_bins_t bins;
    fid_doubt_t doubt;
    FID_TRY(fid_bins_make(&total->chosen, prior->log_typical_se, extent, FID_SE_BIN, work, &bins));
    FID_TRY(fid_doubt_init(&doubt, total->study->learnt, work));
    double slopes[FID_MAX_COMPONENTS] = {0}, pull[FID_MAX_COMPONENTS];
    fid_posterior_t posterior;
    for (size_t i = 0; i < bins.count; i++) {
        if (i % FID_BLOCK == FID_BLOCK - 1)
            FID_TRY(fid_work_time(work));
        double se = total->chosen.null_sd * exp(prior->log_typical_se + bins.rows[i].log_se);
        fid_posterior_init(&posterior, prior, bins.rows[i], 1, INFINITY, pull);
        fid_add_scaled(slopes, bins.weight[i] * (se / total->unit), pull, doubt.size);
    }
    /* Where the rows say little, a weight grows as about the root of its pseudo-count. */
    double of_pseudo_counts = 2 * fid_doubt_bias(&doubt, prior, slopes);
    double of_weights;
    fid_doubt_variances(&doubt, slopes, 1, &of_weights);
    total->variance += of_weights + of_pseudo_counts * of_pseudo_counts;
    return FID_OK;
}

static fid_status_t add_shared_controls(total_t *total)
{
    const fid_study_t *study = total->study;
    size_t count = total->chosen.rows;
    double *control = FID_TAKE(study->work->scratch, double, count);
    fid_ranked_t *ranked = FID_TAKE(study->work->scratch, fid_ranked_t, count);
    FID_TRY(fid_work_memory(study->work));
    for (size_t i = 0; i < count; i++)
        control[i] =
            study->statistics->control[fid_sample_table_row(study->sample, total->rows[i])];
    FID_TRY(fid_rank(control, count, study->work, ranked, &count));
    double earlier = 0;
    for (size_t k = 0; k < count; k++) {
        size_t i = ranked[k].row, row = fid_sample_table_row(study->sample, total->rows[i]);
        double part =
            following(total, i) * sqrt(study->statistics->control_variance[row]) / total->unit;
        earlier = k > 0 && ranked[k].value == ranked[k - 1].value ? earlier : 0;
        total->variance += 2 * earlier * part;
        earlier += part;
    }
    return FID_OK;
}

fid_status_t fid_summarise_total(const fid_study_t *study, fid_branch_t findings)
{
    double log_typical = study->learnt->model.prior.log_typical_se;
    total_t total = {.study = study};
    FID_TRY(choose(&total));
    if (total.chosen.rows > 0) {
        fid_extent_t extent = fid_estimates_extent(&total.chosen, log_typical);
        total.unit = exp(log_typical + extent.high.log_se);
        FID_TRY(add_rows(&total, &extent));
        FID_TRY(add_doubt(&total, &extent));
        if (study->statistics->control)
            FID_TRY(add_shared_controls(&total));
    }
    fid_scale_t scale = study->plan->reading.input.scale;
    double margin = fid_plan_critical(study->plan) * total.unit * sqrt(total.variance);
    fid_branch_t object = fid_put_object(findings, "total");
    fid_put_number(object, "n", total.n);
    fid_put_number(object, "raw", fid_scale_out(scale, total.raw));
    fid_put_number(object, "estimate", fid_scale_out(scale, total.mean));
    fid_put_number(object, "lower", fid_scale_out(scale, total.mean - margin));
    fid_put_number(object, "upper", fid_scale_out(scale, total.mean + margin));
    return FID_OK;
}
