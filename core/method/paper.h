/* What the paper's methods share: a mass at the null value, and the rest as the row's confidence
 * distribution. */
#ifndef FID_PAPER_H
#define FID_PAPER_H

#include "method/method.h"

/* The grid counts effects within this many standard errors as null. */
#define FID_GRID_NULL_BAND 0.25

uint64_t fid_paper_columns(const fid_plan_t *plan);
void fid_paper_rows(fid_block_t *block);

/* Fills `shrunk`; the second also fills the null mass with the mixtures' mean LFDR. */
FID_MUST_USE fid_status_t fid_paper_fit_shrunk(fid_study_t *study);
FID_MUST_USE fid_status_t fid_paper_fit(fid_study_t *study);

#endif
