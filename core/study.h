/* One sample from start to end: null, mixture, checks, scores and description. */
#ifndef FID_STUDY_H
#define FID_STUDY_H

#include "report/warnings.h"
#include "score/scores.h"

/* Fills the scores and the summary, and adds to `warnings`. The sample's z is standardised in place
 * if the null is not the theoretical one. Rows in errors and warnings are the sample's. */
FID_MUST_USE fid_status_t fid_study(const fid_plan_t *asked, fid_sample_t *sample,
                                    const fid_scores_t *scores, fid_warnings_t *warnings,
                                    fid_summary_t *summary);

#endif
