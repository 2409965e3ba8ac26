/* Maximum likelihood for the weights of a mixture whose components are fixed. */
#ifndef FID_SOLVER_H
#define FID_SOLVER_H

#include "family/basis.h"
#include "fit/points.h"
#include "fit/quadratic.h"

/* A search ends after a step that gains less log-likelihood than this. The error left is about its
 * square. */
#define FID_TIGHT 1e-13

/* The points at which a component matters, in groups of FID_LANES. */
typedef struct {
    size_t first, end;
} fid_band_t;

typedef struct {
    const fid_host_t *host; /* once it cancels, searches end early and their results mean nothing */
    const fid_points_t *points;
    const double *counts; /* the points' weights, unless a bootstrap swaps them */
    size_t locations;
    fid_densities_t densities;
    double *mixture; /* each point's density after the last search, on the scale of `densities` */
    bool converged;  /* false once any search has run out of steps */

    fid_band_t bands[FID_MAX_WEIGHTS];
    double *pull, *curvature, *spare;
    fid_quadratic_t newton;
} fid_solver_t;

FID_MUST_USE fid_status_t fid_solver_init(fid_solver_t *solver, const fid_points_t *points,
                                          size_t most_locations, const fid_work_t *work);
void fid_solver_load(fid_solver_t *solver, const fid_basis_t *basis);

/* A start that leaves no point unexplained: the null's weight, then one for each location. */
void fid_solver_guess(const fid_solver_t *solver, bool with_null, double *weights);

/* Improves such weights to the maximum. Where that is flat, the null gets as much as it can. */
void fid_solver_maximise(fid_solver_t *solver, double *weights, double tolerance);

/* The same with the null's weight held at pi0; `weights` are the locations' and sum to 1.
 * `rest` is 1 - pi0, with its own digits. */
void fid_solver_profile(fid_solver_t *solver, double pi0, double rest, double *weights,
                        double tolerance);

double fid_solver_log_likelihood(const fid_solver_t *solver);

#endif
