/* One sample from start to end: null, mixture, checks, scores, method and summaries. */
#ifndef FID_STUDY_H
#define FID_STUDY_H

#include "score/context.h"

/* The study comes with all but its sample and mixture, and leaves with its scores and
 * summary filled. The sample's z is standardised in place if the null is not the theoretical one.
 */
FID_MUST_USE fid_status_t fid_study(const fid_study_t *study, fid_sample_t *sample);

#endif
