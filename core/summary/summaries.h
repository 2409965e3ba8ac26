/* The list of summaries. */
#ifndef FID_SUMMARIES_H
#define FID_SUMMARIES_H

#include "summary/summary.h"

/* Of those that the options ask for. */
fid_needs_t fid_summaries_needs(const fid_options_t *options);

/* Refuses one that the plan cannot give. */
FID_MUST_USE fid_status_t fid_summaries_check(const fid_plan_t *plan, fid_error_t *error);

/* Sets the findings of the study's summary. Without a mixture they say only what is not known. */
FID_MUST_USE fid_status_t fid_summaries_write(const fid_study_t *study);

#endif
