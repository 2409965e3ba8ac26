/* From the data and the options to a plan. */
#ifndef FID_RESOLVE_H
#define FID_RESOLVE_H

#include "input/plan.h"

/* A stored fit is read into kept memory. */
FID_MUST_USE fid_status_t fid_resolve(const fid_data_t *data, const fid_options_t *options,
                                      const fid_work_t *work, fid_plan_t *plan);

/* Settles what follows from a stored fit, or from having none. */
void fid_plan_adopt(fid_plan_t *plan, const fid_fit_t *fit);

#endif
