/* The option `draws`, which puts a simulation in the place of the propagated method. */
#ifndef FID_DRAWS_H
#define FID_DRAWS_H

#include "method/method.h"

/* The simulation, if the options ask for it; otherwise `exact`. */
const fid_method_descriptor_t *fid_draws_or(const fid_options_t *options,
                                            const fid_method_descriptor_t *exact);

/* Refuses a seed that nothing would use. */
FID_MUST_USE fid_status_t fid_draws_check_seed(const fid_options_t *options, fid_error_t *error);

/* Microseconds for each of `rows`, in tables of `table_rows`; NaN if it would be refused. */
double fid_draws_cost(const fid_options_t *options, double rows, double table_rows);

#endif
