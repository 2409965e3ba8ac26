#include "study.h"

#include "check/checks.h"
#include "fit/empirical_null.h"
#include "method/method.h"
#include "score/scores.h"
#include "summary/summaries.h"

static fid_status_t settle_null(fid_plan_t *plan, fid_sample_t *sample, const fid_work_t *work)
{
    if (sample->total > FID_MAX_TOTAL_COUNT)
        return FID_FAIL(work->error, FID_LIMIT_EXCEEDED, "count",
                        "The counts add up to %.15g; the limit is %.0f.", sample->total,
                        FID_MAX_TOTAL_COUNT);
    if (plan->empirical_null) {
        fid_centre_t centre;
        FID_TRY(fid_empirical_null(sample, &plan->kernel, work, &centre));
        plan->null_mean = centre.mean;
        plan->null_sd = centre.sd;
    }
    if (!isnan(plan->null_sd))
        fid_sample_standardise(sample, &plan->kernel, plan->null_mean, plan->null_sd);
    return FID_OK;
}

static fid_estimate_t pi0_of(const fid_fit_t *fit, const fid_plan_t *plan)
{
    double root = -fid_plan_critical(plan);
    return (fid_estimate_t){fid_split_of(fit->mle.logit_pi0).pi0,
                            fid_confidence_quantile(fit, root).pi0,
                            fid_confidence_quantile(fit, -root).pi0};
}

fid_status_t fid_study(const fid_study_t *study, fid_sample_t *sample)
{
    fid_plan_t plan = *study->plan;
    fid_mixture_t mixture;
    fid_study_t own = *study;
    own.plan = &plan;
    own.sample = sample;
    own.mixture = &mixture;
    FID_TRY(settle_null(&plan, sample, own.work));
    fid_null_source_t null = plan.empirical_null   ? FID_NULL_FITTED
                             : isnan(plan.null_sd) ? FID_NULL_STANDARD
                                                   : FID_NULL_STATED;
    FID_TRY(fid_cut_settle(&plan.cut, sample, null, own.work->error));
    bool averaged = own.scores.of[FID_SCORE_MASS] || own.scores.of[FID_SCORE_SHRUNK];
    FID_TRY(fid_mixture_make(&plan, sample, averaged, own.work, &mixture));
    own.summary->n_used = sample->used;
    own.summary->pi0 = pi0_of(&mixture.fit, &plan);
    own.summary->null_mean = plan.null_mean;
    own.summary->null_sd = plan.null_sd;
    FID_TRY(fid_checks_run(&own));
    FID_TRY(fid_scores_fill(&own));
    FID_TRY(plan.method->fit(&own));
    return fid_summaries_write(&own);
}
