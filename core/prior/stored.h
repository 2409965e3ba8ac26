/* A prior that was learnt from one table, for the rows of another. */
#ifndef FID_PRIOR_STORED_H
#define FID_PRIOR_STORED_H

#include "prior/learn.h"

/* Points into `learnt`. */
fid_stored_prior_t fid_prior_store(const fid_learnt_t *learnt);

/* Fills in all that follows `estimates`. */
void fid_prior_restore(const fid_stored_prior_t *stored, bool on_z_scale, fid_learnt_t *learnt);

/* A stored LFDR treats every row as if it were as precise as the fitted ones. For a row whose se
 * makes its statistic likelier to be null, this multiplies each column that is not NULL by how much
 * likelier, up to 1. */
FID_MUST_USE fid_status_t fid_prior_discount_noisy(const fid_learnt_t *learnt,
                                                   double *const *columns, size_t count,
                                                   const fid_work_t *work);

#endif
