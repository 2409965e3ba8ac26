/* A summary describes a table or a group, as members of its findings. Each has a file of its own.
 */
#ifndef FID_SUMMARY_H
#define FID_SUMMARY_H

#include "score/context.h"
#include "support/tree.h"

/* Runs after the method's fit. It need not check the memory that `findings` takes. */
typedef fid_status_t fid_summariser_t(const fid_study_t *study, fid_branch_t findings);

FID_MUST_USE fid_summariser_t fid_summarise_pi0, fid_summarise_null, fid_summarise_components,
    fid_summarise_log_likelihood, fid_summarise_real_effects, fid_summarise_plot,
    fid_summarise_effects, fid_summarise_total, fid_summarise_plan;

#endif
