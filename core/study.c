#include "study.h"

#include "fit/empirical_null.h"
#include "maths/normal.h"
#include "report/description.h"
#include "score/scoring.h"

/* Tools round p before they cut at it, and may work it out a little differently. */
#define CUT_SLACK 0.05

static fid_status_t check_cut(const fid_plan_t *plan, const fid_sample_t *sample,
                              fid_error_t *error)
{
    if (sample->span.df_low < sample->span.df_high)
        return FID_FAIL(error, FID_CONFLICTING_OPTIONS, "p_max",
                        "`p_max` does not go with this `family` when `df` varies from row to row. "
                        "Use the normal family, or send `p`.");
    double cut = fid_kernel_cut_score(&plan->kernel),
           least = cut - CUT_SLACK * fid_max(fabs(cut), 1);
    for (size_t row = 0; row < sample->rows; row++) {
        double p = sample->z[row];
        if (!(fid_towards(plan->kernel.alternative, p) < least))
            continue;
        fid_p_values(plan->kernel.alternative, &p, 1);
        return FID_FAIL_AT(error, FID_INVALID_VALUE, "p_max", row,
                           "This row has p = %.3g, but `p_max` says that only rows with p up to %g "
                           "were sent. Set it to the cut that was really used.",
                           p, plan->kernel.p_max);
    }
    return FID_OK;
}

static fid_status_t settle_null(fid_plan_t *plan, fid_sample_t *sample, const fid_work_t *work)
{
    if (sample->total > FID_MAX_TOTAL_COUNT)
        return FID_FAIL(work->error, FID_LIMIT_EXCEEDED, "count",
                        "The counts add up to %.3g; the limit is %.0e.", sample->total,
                        FID_MAX_TOTAL_COUNT);
    if (plan->empirical_null) {
        fid_centre_t centre;
        FID_TRY(fid_empirical_null(sample, &plan->kernel, work, &centre));
        plan->null_mean = centre.mean;
        plan->null_sd = centre.sd;
    }
    if (!isnan(plan->null_sd))
        fid_sample_standardise(sample, &plan->kernel, plan->null_mean, plan->null_sd);
    return plan->kernel.p_max < 1 ? check_cut(plan, sample, work->error) : FID_OK;
}

static fid_estimate_t pi0_of(const fid_fit_t *fit, double level)
{
    double root = fid_normal_quantile((1 - level) / 2);
    return (fid_estimate_t){fid_split_of(fit->mle.logit_pi0).pi0,
                            fid_confidence_quantile(fit, root).pi0,
                            fid_confidence_quantile(fit, -root).pi0};
}

/* Ordinary intervals and given LFDRs stand however the rows were picked, and so does a stored fit.
 */
static fid_status_t review_rows(const fid_review_t *review)
{
    const fid_plan_t *plan = review->plan;
    bool pooled = (plan->method != FID_METHOD_CONFIDENCE && plan->method != FID_METHOD_GIVEN) ||
                  plan->describe || fid_plan_wants(plan, FID_Q_FIELDS | FID_FIELD(SHRUNK));
    if (plan->fit || !pooled)
        return FID_OK;
    FID_TRY(fid_review_filtering(review));
    FID_TRY(fid_review_centre(review));
    fid_review_ties(review);
    return FID_OK;
}

fid_status_t fid_study(const fid_plan_t *asked, fid_sample_t *sample, const fid_scores_t *scores,
                       fid_warnings_t *warnings, fid_summary_t *summary)
{
    const fid_work_t *work = warnings->work;
    fid_plan_t plan = *asked;
    FID_TRY(settle_null(&plan, sample, work));
    fid_mixture_t mixture;
    FID_TRY(fid_mixture_make(&plan, sample, work, &mixture));
    summary->n_used = sample->used;
    summary->pi0 = pi0_of(&mixture.fit, plan.choices.level);
    summary->null_mean = plan.null_mean;
    summary->null_sd = plan.null_sd;

    fid_review_t review = {&plan, sample, &mixture, work, warnings};
    FID_TRY(review_rows(&review));
    fid_review_fit(&review, summary->pi0);
    FID_TRY(fid_scores_fill(scores, &plan, sample, &mixture, work));
    return plan.describe ? fid_describe(&plan, sample, &mixture, work, &summary->description)
                         : FID_OK;
}
