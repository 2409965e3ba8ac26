/* The locations of the paper's equation 5, at the global maximum of the likelihood. */
#ifndef FID_FREE_LOCATIONS_H
#define FID_FREE_LOCATIONS_H

#include "fit/solver.h"

typedef struct {
    size_t count;
    double locations[FID_MAX_FREE_COMPONENTS];
    double weights[FID_MAX_FREE_COMPONENTS + 1]; /* the null's first */
    double log_likelihood;
} fid_placement_t;

/* Finds up to `most` locations, in rising order: fewer if more would add nothing, but never none.
 */
FID_MUST_USE fid_status_t fid_free_locations(const fid_kernel_t *kernel, const fid_points_t *points,
                                             size_t most, const fid_work_t *work,
                                             fid_placement_t *best);

/* Fits the weights at the placement's locations, and leaves the solver there. */
void fid_placement_weigh(fid_placement_t *placement, const fid_kernel_t *kernel,
                         fid_solver_t *solver);

/* Moves a placement to the nearest maximum. `room` holds 2 * FID_MAX_FREE_COMPONENTS + 2 columns.
 */
void fid_placement_polish(fid_placement_t *placement, const fid_kernel_t *kernel,
                          fid_solver_t *solver, double *room);

#endif
