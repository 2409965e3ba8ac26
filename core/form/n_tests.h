/* How many tests were run, as far as a column of adjusted p-values shows. */
#ifndef FID_FORM_N_TESTS_H
#define FID_FORM_N_TESTS_H

#include "form/descriptor.h"

/* In the table, or in each of its groups. NaN unless that is clearly more than were sent. */
double fid_infer_n_tests(const fid_data_t *data);

#endif
