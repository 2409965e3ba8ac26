/* The score columns that are the same under every method. */
#ifndef FID_SCORES_H
#define FID_SCORES_H

#include "score/context.h"

/* Makes room for those that the plan needs, and for the method's `own`, by FID_BIT. */
FID_MUST_USE fid_status_t fid_scores_init(fid_scores_t *scores, const fid_plan_t *plan,
                                          uint64_t own, size_t rows, fid_arena_t *arena);

/* Fills the limit's LFDR, the q-value and the LFDR's limits, and the fit's q-value curves. */
FID_MUST_USE fid_status_t fid_scores_fill(fid_study_t *study);

#endif
