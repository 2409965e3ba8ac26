/* Each group is gathered into a sample of its own, studied, and scattered back to input order. */
#ifndef FID_GROUPS_H
#define FID_GROUPS_H

#include "sets/results.h"

/* On all of the host's threads. `whole` is the table's study, and lends each its plan and data. */
FID_MUST_USE fid_status_t fid_study_groups(fid_analysis_t *analysis, const fid_study_t *whole,
                                           const fid_sample_t *table);

#endif
