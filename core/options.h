/* What is done to every option alike, by way of their one table. */
#ifndef FID_OPTIONS_H
#define FID_OPTIONS_H

#include "input/plan.h"

/* Unsets the options that bear on nothing that is needed. */
void fid_options_keep_relevant(fid_options_t *options, fid_needs_t needs);

/* The range of each on its own. */
FID_MUST_USE fid_status_t fid_options_check(const fid_options_t *options, fid_error_t *error);

/* One that is set and that only the paper's methods have, or NULL. */
const char *fid_options_of_paper(const fid_options_t *options);

void fid_options_fill_defaults(fid_options_t *options);

#endif
