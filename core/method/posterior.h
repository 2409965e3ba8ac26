/* The posterior under a prior that is learnt from the table. It is the default where it applies. */
#ifndef FID_METHOD_POSTERIOR_H
#define FID_METHOD_POSTERIOR_H

#include "method/method.h"

extern const fid_method_descriptor_t fid_method_posterior;

/* The option or column that calls for one of the paper's methods, or NULL. */
const char *fid_posterior_obstacle(const fid_options_t *options, const fid_plan_t *plan);

#endif
