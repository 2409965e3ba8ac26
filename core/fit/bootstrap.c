/* The paper's section 3.1.3: limits for pi0 from a bootstrap estimate of its variance. Tables are
 * resampled by Rubin's (1981) Bayesian bootstrap, which has the ordinary one's variance and works
 * on weighted points, so its cost does not grow with the rows. */
#include "fit/likelihood_root.h"

#include "maths/random.h"

#include <gsl/gsl_randist.h>
#include <string.h>

/* The error left is about its square, and a replicate need only be good to a twentieth of the sd.
 */
#define TOLERANCE 0.02

enum { REPLICATES = 200, LEAST_ROWS = 30 };

static double resampled_pi0(fid_solver_t *solver, const double *best_weights, gsl_rng *generator,
                            double *counts)
{
    const fid_points_t *points = solver->points;
    for (size_t i = 0; i < points->count; i++)
        counts[i] = gsl_ran_gamma(generator, fid_max(points->weight[i], 1e-6), 1);
    double weights[FID_MAX_WEIGHTS];
    memcpy(weights, best_weights, (solver->locations + 1) * sizeof *weights);
    solver->counts = counts;
    fid_solver_maximise(solver, weights, TOLERANCE);
    solver->counts = points->weight;
    return weights[0];
}

fid_status_t fid_bootstrap_se(fid_solver_t *solver, const double *best_weights, double seed,
                              const fid_work_t *work, double *se)
{
    double total = solver->points->total;
    if (total < LEAST_ROWS)
        return FID_FAIL(work->error, FID_TOO_FEW_ROWS, "pi0_uncertainty",
                        "`pi0_uncertainty=bootstrap` needs at least %d rows, and there are %.0f. "
                        "Resampling so few understates the uncertainty; use `likelihood`.",
                        LEAST_ROWS, total);
    gsl_rng generator;
    FID_TRY(fid_random_init(&generator, seed, work->scratch));
    double *counts = FID_ZEROED(work->scratch, double, solver->points->padded);
    FID_TRY(fid_work_memory(work));
    double mean = 0, squares = 0;
    for (int replicate = 1; replicate <= REPLICATES; replicate++) {
        double deviation = resampled_pi0(solver, best_weights, &generator, counts) - mean;
        mean += deviation / replicate;
        squares += deviation * deviation * (replicate - 1) / replicate;
        FID_TRY(fid_work_time(work));
    }
    /* Every replicate may land on the same end, but pi0 is never known to better than one row. */
    *se = fid_max(sqrt(squares / (REPLICATES - 1)), 1 / total);
    return FID_OK;
}
