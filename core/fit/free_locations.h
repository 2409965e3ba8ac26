/* The locations of the paper's equation 5, at the global maximum of the likelihood. */
#ifndef FID_FREE_LOCATIONS_H
#define FID_FREE_LOCATIONS_H

#include "fit/placement.h"

/* Finds up to `most` locations, in rising order: fewer if more would add nothing, but never none.
 */
FID_MUST_USE fid_status_t fid_free_locations(const fid_kernel_t *kernel, const fid_points_t *points,
                                             size_t most, const fid_work_t *work,
                                             fid_placement_t *best);

#endif
