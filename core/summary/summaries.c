#include "summary/summaries.h"

#include "method/method.h"
#include "prior/stored.h"
#include "stored/format.h"

static bool describes(const fid_options_t *options)
{
    return options->describe;
}

static bool adds_up(const fid_options_t *options)
{
    return options->total != FID_TOTAL_UNSET;
}

static bool adds_up_discoveries(const fid_options_t *options)
{
    return options->total == FID_TOTAL_GAINS || options->total == FID_TOTAL_LOSSES;
}

static bool adds_up_others(const fid_options_t *options)
{
    return adds_up(options) && !adds_up_discoveries(options);
}

static bool plans(const fid_options_t *options)
{
    return options->plan_se.count > 0;
}

static fid_status_t summarise_fit(const fid_study_t *study, fid_branch_t findings)
{
    fid_fit_t fit = study->mixture->fit;
    fit.kind = study->plan->reading.input.kind;
    fit.dimension = (double)study->plan->reading.dimension;
    fit.prior = study->learnt ? fid_prior_store(study->learnt) : (fid_stored_prior_t){0};
    fid_stored_write(&fit, fid_put_object(findings, "fit"));
    return FID_OK;
}

enum { FROM_PRIOR = FID_NEEDS_PRIOR | FID_NEEDS_EFFECTS | FID_NEEDS_POOLING };

/* In the order of the findings. */
static const struct {
    fid_summariser_t *write;
    bool (*is_asked)(const fid_options_t *options); /* NULL: always, even with no rows */
    fid_needs_t needs;
} summaries[] = {
    {fid_summarise_pi0, NULL, 0},
    {fid_summarise_null, NULL, 0},
    {fid_summarise_components, describes, FID_NEEDS_POOLING},
    {fid_summarise_log_likelihood, describes, 0},
    {fid_summarise_real_effects, describes, 0},
    {fid_summarise_plot, describes, 0},
    {fid_summarise_effects, describes, 0},
    {fid_summarise_plan, plans, FROM_PRIOR},
    {fid_summarise_total, adds_up_others, FROM_PRIOR},
    {fid_summarise_total, adds_up_discoveries, FROM_PRIOR | FID_NEEDS_Q | FID_NEEDS_FDR},
    {summarise_fit, describes, FID_NEEDS_Q_CURVES},
};

fid_needs_t fid_summaries_needs(const fid_options_t *options)
{
    fid_needs_t needs = 0;
    for (size_t i = 0; i < FID_COUNT_OF(summaries); i++)
        needs |= summaries[i].is_asked && summaries[i].is_asked(options) ? summaries[i].needs : 0;
    return needs;
}

fid_status_t fid_summaries_check(const fid_plan_t *plan, fid_error_t *error)
{
    const fid_options_t *options = &plan->options;
    const char *needs_prior =
        "it needs the posterior. Leave out what only the paper's methods use, "
        "and if there is a stored fit, make it again with the default method";
    const fid_conflict_t conflicts[] = {
        {adds_up(options) && !plan->method->has_prior, "total", "method", needs_prior},
        {plans(options) && !plan->method->has_prior, "plan_se", "method", needs_prior},
        {plans(options) && fid_plan_hides_a_side(plan), "plan_se", "alternative",
         "a table that was cut on one side shows nothing of the other. Send all the rows"},
        {adds_up(options) && plan->reading.input.scale == FID_SCALE_RATE, "total", "trials",
         "rates do not add up. Send `observed` and `expected`, or a control arm"},
    };
    return fid_refuse_conflicts(conflicts, FID_COUNT_OF(conflicts), error);
}

fid_status_t fid_summaries_write(const fid_study_t *study)
{
    fid_branch_t findings = fid_tree_start(study->work->kept);
    study->summary->findings = findings.value;
    for (size_t i = 0; i < FID_COUNT_OF(summaries); i++)
        if (!summaries[i].is_asked ||
            (study->mixture && summaries[i].is_asked(&study->plan->options)))
            FID_TRY(summaries[i].write(study, findings));
    return fid_work_memory(study->work);
}
