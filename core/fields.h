/* Which fields a plan gives, by way of their one table. */
#ifndef FID_FIELDS_H
#define FID_FIELDS_H

#include "input/plan.h"

typedef struct {
    fid_fields_t required, optional;
} fid_wishes_t;

/* Those that the options name, or else their preset's. */
fid_wishes_t fid_fields_wished(const fid_data_t *data, const fid_options_t *options);

fid_needs_t fid_fields_needs(fid_fields_t fields);

/* Sets the plan's fields to the wishes that it can meet, or refuses a required one. */
FID_MUST_USE fid_status_t fid_fields_choose(fid_wishes_t wishes, fid_plan_t *plan,
                                            fid_error_t *error);

#endif
