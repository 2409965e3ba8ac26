#include "study.h"

#include "check/checks.h"
#include "fit/empirical_null.h"
#include "method/method.h"
#include "score/scores.h"
#include "summary/summaries.h"

/* A shorter table is fitted before another thread could wake. */
enum { ROWS_FOR_TWO_THREADS = 300 };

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

static fid_status_t fit_and_score(fid_study_t *study)
{
    const fid_plan_t *plan = study->plan;
    bool averaged = study->scores.of[FID_SCORE_MASS] || study->scores.of[FID_SCORE_SHRUNK];
    FID_TRY(fid_mixture_fit(plan, averaged, study->work, study->mixture));
    study->summary->n_used = study->sample->used;
    study->summary->pi0 = pi0_of(&study->mixture->fit, plan);
    study->summary->null_mean = plan->null_mean;
    study->summary->null_sd = plan->null_sd;
    FID_TRY(fid_checks_run(study));
    return fid_scores_fill(study);
}

/* The paper's mixture and the method's own learning owe nothing to each other. */
typedef struct {
    fid_status_t (*step)(fid_study_t *study);
    fid_study_t *study;
    fid_status_t status;
} strand_t;

static void run_strand(void *strands, size_t index)
{
    strand_t *strand = (strand_t *)strands + index;
    strand->status = strand->step(strand->study);
}

static fid_status_t fit_both(fid_study_t *study, fid_arena_t *learning_scratch)
{
    const fid_host_t *host = study->work->host;
    const fid_method_descriptor_t *method = study->plan->method;
    fid_study_t learner = *study;
    learner.work = &(fid_work_t){host, learning_scratch, learning_scratch, NULL};
    strand_t strands[] = {{fit_and_score, study, FID_OK}, {method->learn, &learner, FID_OK}};
    fid_host_parallel(study->sample->rows >= ROWS_FOR_TWO_THREADS ? host : NULL,
                      method->learn ? 2 : 1, run_strand, strands);
    FID_TRY(strands[0].status);
    FID_TRY(strands[1].status);
    study->learnt = learner.learnt;
    FID_TRY(method->fit(study));
    return fid_summaries_write(study);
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
    FID_TRY(fid_mixture_init(&plan, sample, own.work, &mixture));
    fid_arena_t learning_scratch = {.host = own.work->host};
    fid_status_t status = fit_both(&own, &learning_scratch);
    fid_arena_free(&learning_scratch);
    return status;
}
