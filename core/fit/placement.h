/* A few free locations with their weights. */
#ifndef FID_PLACEMENT_H
#define FID_PLACEMENT_H

#include "fit/solver.h"

typedef struct {
    size_t count;
    double locations[FID_MAX_FREE_COMPONENTS];
    double weights[FID_MAX_FREE_COMPONENTS + 1]; /* the null's first */
    double log_likelihood;
} fid_placement_t;

/* Fits the weights at the placement's locations, and leaves the solver there. */
void fid_placement_weigh(fid_placement_t *placement, const fid_kernel_t *kernel,
                         fid_solver_t *solver);

/* Moves a placement to the nearest maximum. `room` holds 2 * FID_MAX_FREE_COMPONENTS + 3 columns.
 */
void fid_placement_polish(fid_placement_t *placement, const fid_kernel_t *kernel,
                          fid_solver_t *solver, double *room);

#endif
