/* Whether the middle of the data agrees with the theoretical null, and what it would change. */
#include "check/check.h"

#include "fit/empirical_null.h"
#include "score/scores.h"

#include <string.h>

/* Ordinary real effects widen the centre a little, so a difference must be both large and sure. */
#define WIDE_SD 1.3
#define NARROW_SD 0.88
#define SHIFTED_MEAN 0.5
#define SURE 3.5

/* A longer table's discoveries are counted on fine bins. */
enum { EXACT_ROWS = 20000 };

/* Whether an estimate with this se is past the bound, and surely past the null's value. */
static bool is_past(double estimate, double se, double null, double bound)
{
    double side = bound > null ? 1 : -1;
    return side * (estimate - bound) > 0 && side * (estimate - null) > SURE * se &&
           side * (estimate - (null + bound) / 2) > 2 * se;
}

static const char *code_of(fid_centre_t centre)
{
    if (!centre.has_peak)
        return NULL;
    if (fabs(centre.mean) >
        fid_max(centre.sd, 1)) /* so far off that its width is beside the point */
        return "null_shifted";
    if (is_past(log(centre.sd), centre.sd_se / centre.sd, 0, log(WIDE_SD)))
        return "null_too_wide";
    if (is_past(log(centre.sd), centre.sd_se / centre.sd, 0, log(NARROW_SD)))
        return "null_too_narrow";
    return is_past(fabs(centre.mean), centre.mean_se, 0, SHIFTED_MEAN) ? "null_shifted" : NULL;
}

/* A copy of the z values that may be changed, for the normal family. */
static fid_status_t copy_z(const fid_study_t *study, const fid_kernel_t *kernel, fid_sample_t *copy)
{
    const fid_sample_t *sample = study->sample;
    *copy = (fid_sample_t){.rows = sample->rows, .position = sample->z, .weight = sample->weight};
    if (sample->rows <= EXACT_ROWS)
        copy->row_df = sample->row_df;
    fid_sample_measure(copy, kernel);
    if (sample->rows > EXACT_ROWS) {
        fid_points_t points;
        FID_TRY(
            fid_points_make(copy, kernel, (fid_binning_t){0, 0.01, 12, 1}, study->work, &points));
        *copy = (fid_sample_t){
            .rows = points.count, .position = points.position, .weight = {points.weight, false}};
        copy->row_df = sample->row_df.constant ? sample->row_df : (fid_column_t){0};
    }
    copy->position = copy->z = FID_COPY(study->work->scratch, double, copy->position, copy->rows);
    FID_TRY(fid_work_memory(study->work));
    fid_sample_measure(copy, kernel);
    return FID_OK;
}

/* Fits the sample, unless `fitted` is already its mixture. */
static fid_status_t count_discoveries(const fid_plan_t *plan, const fid_sample_t *sample,
                                      fid_mixture_t *fitted, const fid_work_t *work, double *count)
{
    fid_mixture_t mixture;
    fid_study_t study = {
        .plan = plan, .sample = sample, .mixture = fitted ? fitted : &mixture, .work = work};
    if (!fitted) {
        FID_TRY(fid_mixture_init(plan, sample, work, &mixture));
        FID_TRY(fid_mixture_fit(plan, false, work, &mixture));
    }
    FID_TRY(fid_scores_init(&study.scores, plan, 0, sample->rows, work->scratch));
    FID_TRY(fid_scores_fill(&study));
    *count = 0;
    for (size_t row = 0; row < sample->rows; row++)
        if (study.scores.of[FID_SCORE_Q_VALUE][row] <= plan->options.fdr)
            *count += fid_column_at(sample->weight, row, 1);
    return FID_OK;
}

/* A plan for q-values alone, in a normal family. */
static fid_plan_t counting_plan(const fid_plan_t *asked)
{
    fid_plan_t plan = *asked;
    plan.needs = FID_NEEDS_Q;
    plan.options.describe = plan.bootstrap = false;
    plan.kernel.family = &fid_family_normal;
    if (plan.model == FID_MODEL_FREE || asked->kernel.family->has_df) {
        plan.model = FID_MODEL_GRID;
        plan.options.locations.count = 0;
    }
    return plan;
}

static fid_status_t warn_of(const fid_study_t *study, const fid_plan_t *plan, fid_centre_t centre,
                            const char *code)
{
    fid_sample_t copy;
    double now = 0, then = 0;
    FID_TRY(copy_z(study, &plan->kernel, &copy));
    FID_TRY(count_discoveries(plan, &copy,
                              study->plan->kernel.family->has_df ? NULL : study->mixture,
                              study->work, &now));
    fid_sample_standardise(&copy, &plan->kernel, centre.mean, centre.sd);
    FID_TRY(count_discoveries(plan, &copy, NULL, study->work, &then));
    const char *causes =
        strcmp(code, "null_too_narrow") == 0
            ? "Many small effects cannot do that, so the standard errors are probably too large or "
              "the rows correlated, and real effects are being missed"
        : strcmp(code, "null_too_wide") == 0
            ? "Either there are many small effects, and these results stand, or the standard "
              "errors are too small, and many discoveries are false"
            : "Either there are many small effects in one direction, and these results stand, or "
              "the rows share a bias that their standard errors leave out, and many discoveries "
              "are false";
    bool about = study->sample->rows > EXACT_ROWS || study->plan->kernel.family->has_df;
    fid_warn(study->warnings, code, FID_NOWHERE,
             "The bulk of the z values has mean %.2f and sd %.2f, where rows with no effect should "
             "give 0 and 1. %s. At fdr %g there are %s%.0f discoveries under the theoretical null "
             "and %s%.0f under the fitted one. If you doubt the standard errors, set "
             "`null_model=empirical`%s.",
             centre.mean, centre.sd, causes, plan->options.fdr, about ? "about " : "", now,
             about ? "about " : "", then,
             study->plan->kernel.family->has_df ? " and send z or p in a normal family" : "");
    return FID_OK;
}

fid_status_t fid_check_centre(const fid_study_t *study)
{
    const fid_plan_t *asked = study->plan;
    if (!isnan(asked->null_sd) || !fid_cut_is_whole(&asked->cut) || fid_warn_if_glaring(study) ||
        study->sample->total < FID_LEAST_EMPIRICAL_ROWS)
        return FID_OK;
    fid_plan_t plan = counting_plan(asked);
    fid_points_t points = study->mixture->points;
    if (asked->kernel.family->has_df) { /* its points are not z values */
        fid_sample_t copy;
        FID_TRY(copy_z(study, &plan.kernel, &copy));
        FID_TRY(fid_points_make(&copy, &plan.kernel, (fid_binning_t){0, 0.1, 12, 1}, study->work,
                                &points));
    }
    fid_centre_t centre = fid_centre_fit(study->sample, &plan.kernel, &points);
    const char *code = code_of(centre);
    return code ? warn_of(study, &plan, centre, code) : FID_OK;
}
