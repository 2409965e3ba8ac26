#include "fit/likelihood_root.h"

#include "fit/confidence.h"
#include "maths/vector.h"

/* Below this the root is mostly rounding, and dividing by it gives no slope. */
#define LEAST_ROOT 1e-6

/* A variance cannot know that one row at z = 30 rules out pi0 = 1. So the bootstrap's root is kept
 * within this much of the likelihood's. */
#define MOST_BOOTSTRAP_SHORTFALL 3.0

fid_status_t fid_likelihood_init(fid_likelihood_t *likelihood, fid_solver_t *solver,
                                 double logit_estimate, const fid_work_t *work)
{
    size_t rows = solver->densities.rows;
    *likelihood = (fid_likelihood_t){solver, work, logit_estimate,
                                     FID_TAKE(work->scratch, double, rows), NAN};
    FID_TRY(fid_work_memory(work));
    for (size_t i = 0; i < rows; i++)
        likelihood->inverse_best[i] = 1 / solver->mixture[i];
    return FID_OK;
}

/* Summed as ratios to the best fit, which keeps its digits in a table of any size. */
FID_VECTORISED static double fall_from_best(const fid_likelihood_t *likelihood, bool all_null)
{
    const fid_solver_t *solver = likelihood->solver;
    size_t rows = solver->densities.rows;
    double *restrict ratio = solver->spare;
    for (size_t i = 0; i < rows; i++)
        ratio[i] = likelihood->inverse_best[i] * (all_null ? 1 : solver->mixture[i]);
    fid_log_each(ratio, rows);
    if (all_null)
        fid_add_scaled(ratio, 1, solver->densities.log_null, rows);
    return fid_max(-fid_dot_padded(solver->counts, ratio, rows), 0);
}

/* Fills in the LFDRs. A row adds its LFDR - pi0 to dl / d logit(pi0); returns that sum, and writes
 * the sum of squares, which is the curvature if the weights are held. */
FID_VECTORISED static double score(const fid_solver_t *solver, fid_evaluation_t *evaluation,
                                   double *restrict lfdr, double *curvature)
{
    double pi0 = evaluation->pi0, sum = 0, squares = 0, least = 1, most = 0;
#pragma omp simd reduction(+ : sum, squares) reduction(min : least) reduction(max : most)
    for (size_t i = 0; i < solver->densities.rows; i++) {
        double value = pi0 * solver->densities.columns[i] / solver->mixture[i];
        lfdr[i] = value;
        sum += solver->counts[i] * (value - pi0);
        squares += solver->counts[i] * (value - pi0) * (value - pi0);
        least = fid_min(least, value);
        most = fid_max(most, value);
    }
    evaluation->least_lfdr = least;
    evaluation->most_lfdr = most;
    *curvature = squares;
    return sum;
}

static void apply_bootstrap(const fid_likelihood_t *likelihood, fid_split_t at, fid_node_t *node)
{
    double root = (at.pi0 - fid_logistic(likelihood->logit_estimate)) / likelihood->bootstrap_se;
    if (fabs(root) < fabs(node->root) - MOST_BOOTSTRAP_SHORTFALL) {
        node->root -= copysign(MOST_BOOTSTRAP_SHORTFALL, node->root);
    } else {
        node->root = node->logit_pi0 == likelihood->logit_estimate ? 0 : root;
        node->slope = at.pi0 * at.rest / likelihood->bootstrap_se;
    }
}

fid_status_t fid_likelihood_evaluate(const fid_likelihood_t *likelihood, double logit_pi0,
                                     const double *start, double tolerance,
                                     fid_evaluation_t *evaluation)
{
    fid_solver_t *solver = likelihood->solver;
    double *weights = FID_COPY(likelihood->work->scratch, double, start, solver->locations);
    double *lfdr = FID_TAKE(likelihood->work->scratch, double, solver->densities.rows);
    FID_TRY(fid_work_memory(likelihood->work));
    fid_split_t at = fid_split_of(logit_pi0);
    *evaluation =
        (fid_evaluation_t){.node = {logit_pi0, 0, 0, weights}, .pi0 = at.pi0, .lfdr = lfdr};
    if (at.rest > 0)
        fid_solver_profile(solver, at.pi0, at.rest, weights, tolerance);
    fid_node_t *node = &evaluation->node;
    if (logit_pi0 != likelihood->logit_estimate)
        node->root = copysign(sqrt(2 * fall_from_best(likelihood, at.rest == 0)),
                              logit_pi0 - likelihood->logit_estimate);
    if (isfinite(logit_pi0)) {
        double curvature = 0, rise = score(solver, evaluation, lfdr, &curvature);
        node->slope =
            fabs(node->root) > LEAST_ROOT ? fid_max(-rise / node->root, 0) : sqrt(curvature);
    }
    if (!isnan(likelihood->bootstrap_se))
        apply_bootstrap(likelihood, at, node);
    return fid_host_cancelled(solver->host) ? FID_CANCELLED : FID_OK;
}
