/* Tables that hold only the strongest of the tests that were run. */
#ifndef FID_SELECTION_H
#define FID_SELECTION_H

#include "input/plan.h"
#include "input/sample.h"

/* The least p, of two significant digits, that takes in a row with this z. */
double fid_selection_p_max(fid_alternative_t alternative, double z);

/* Holds the rows against `p_max` and `n_tests`, and sets the sample's `unseen` and `cut`. */
FID_MUST_USE fid_status_t fid_selection_settle(const fid_plan_t *plan, fid_sample_t *sample,
                                               fid_error_t *error);

#endif
