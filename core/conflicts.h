/* The combinations of options and data that have no meaning under any method. */
#ifndef FID_CONFLICTS_H
#define FID_CONFLICTS_H

#include "input/plan.h"

/* `options` are as they were asked, without defaults. */
FID_MUST_USE fid_status_t fid_conflicts_check(const fid_options_t *options, const fid_plan_t *plan,
                                              fid_error_t *error);

#endif
