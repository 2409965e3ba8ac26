/* The list of methods. */
#ifndef FID_METHODS_H
#define FID_METHODS_H

#include "method/method.h"

/* Sets plan->method and its name among the choices. `options` are all that were given, so that the
 * choice does not depend on the fields. */
void fid_method_choose(const fid_options_t *options, fid_plan_t *plan);

/* Makes room for every score column that the plan and its method need. */
FID_MUST_USE fid_status_t fid_method_scores(const fid_plan_t *plan, size_t rows, fid_arena_t *arena,
                                            fid_scores_t *scores);

#endif
