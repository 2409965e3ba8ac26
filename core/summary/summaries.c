#include "summary/summaries.h"

#include "stored/format.h"

static bool describes(const fid_options_t *options)
{
    return options->describe;
}

static fid_status_t summarise_fit(const fid_study_t *study, fid_branch_t findings)
{
    fid_stored_write(&study->mixture->fit, fid_put_object(findings, "fit"));
    return FID_OK;
}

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
    {summarise_fit, describes, FID_NEEDS_Q_CURVES},
};

fid_needs_t fid_summaries_needs(const fid_options_t *options)
{
    fid_needs_t needs = 0;
    for (size_t i = 0; i < FID_COUNT_OF(summaries); i++)
        needs |= summaries[i].is_asked && summaries[i].is_asked(options) ? summaries[i].needs : 0;
    return needs;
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
