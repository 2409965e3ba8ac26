/* A fit as a tree of values, for the caller to keep. Every version must open for ever. */
#ifndef FID_FORMAT_H
#define FID_FORMAT_H

#include "input/fit.h"
#include "support/tree.h"

void fid_stored_write(const fid_fit_t *fit, fid_branch_t object);

/* The fit is sound and in kept memory, but may borrow the tree's lists. */
FID_MUST_USE fid_status_t fid_stored_read(const fid_value_t *tree, const fid_work_t *work,
                                          const fid_fit_t **fit);

#endif
