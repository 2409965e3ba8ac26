/* Local search for the locations m and the weights w that maximise
 *
 *     sum_i c_i log f(x_i) - N sum_j w_j,   f(x) = w_0 f(x; 0) + sum_j w_j f(x; m_j),
 *
 * where the second term makes the weights sum to 1 without a constraint. With gradient g, negated
 * Hessian H and a diagonal scale D, the Levenberg-Marquardt step d solves (H + damping D) d = g.
 * Only its locations are kept, since the solver then finds their best weights exactly. */
#include "fit/placement.h"

#include "maths/cholesky.h"
#include "maths/vector.h"

#include <string.h>

enum { MOST_PARAMETERS = 2 * FID_MAX_FREE_COMPONENTS, MOST_STEPS = 100 };

/* For derivatives of a log density in its location; exact for the normal family. */
#define NUDGE 1e-3

/* The locations come first, then the weights that are not zero. */
typedef struct {
    size_t size;
    double gradient[MOST_PARAMETERS];
    double hessian[MOST_PARAMETERS][MOST_PARAMETERS]; /* negated; the lower triangle */
    double scale[MOST_PARAMETERS];                    /* of the damping */
} quadratic_model_t;

static void drop_unused(fid_placement_t *placement)
{
    size_t kept = 0;
    for (size_t j = 0; j < placement->count; j++) {
        if (placement->weights[j + 1] > 0) {
            placement->locations[kept] = placement->locations[j];
            placement->weights[++kept] = placement->weights[j + 1];
        }
    }
    placement->count = kept;
}

static void load(const fid_placement_t *placement, const fid_kernel_t *kernel, fid_solver_t *solver)
{
    fid_basis_t basis;
    fid_basis_init(&basis, kernel, (fid_list_t){placement->locations, placement->count});
    fid_solver_load(solver, &basis);
}

void fid_placement_weigh(fid_placement_t *placement, const fid_kernel_t *kernel,
                         fid_solver_t *solver)
{
    load(placement, kernel, solver);
    fid_solver_maximise(solver, placement->weights, 1e-9);
    placement->log_likelihood = fid_solver_log_likelihood(solver);
    size_t count = placement->count;
    drop_unused(placement);
    if (placement->count < count)
        load(placement, kernel, solver);
}

/* Writes d log f / d location for each point, and returns sum c (d2 f / d location2) / f. */
static double differentiate_location(const fid_kernel_t *kernel, const fid_solver_t *solver,
                                     double location, double weight, const double *share,
                                     double *out, double *room)
{
    const fid_points_t *points = solver->points;
    double near[] = {location - NUDGE, location, location + NUDGE}, log_kept[3], second = 0;
    for (size_t j = 0; j < 3; j++)
        log_kept[j] = fid_kernel_log_kept(kernel, near[j]);
    fid_kernel_log_densities(kernel, (fid_list_t){near, 3}, log_kept, points->position, points->df,
                             points->padded, room, points->padded);
    const double *below = room, *at = below + points->padded, *above = at + points->padded;
    for (size_t i = 0; i < points->padded; i++) {
        double slope = (above[i] - below[i]) / (2 * NUDGE);
        double bend = (above[i] - 2 * at[i] + below[i]) / (NUDGE * NUDGE);
        second += points->weight[i] * weight * share[i] * (slope * slope + bend);
        out[i] = weight * share[i] * slope;
    }
    return second;
}

/* Writes d log f / d weight for each point. Every point's density is recomputed, because dropping
 * a component may have changed the scale of the solver's columns. */
static void differentiate_weights(const fid_placement_t *placement, const fid_solver_t *solver,
                                  size_t first, double *out)
{
    size_t rows = solver->points->padded;
    fid_fill(solver->mixture, rows, 0);
    for (size_t j = first; j <= placement->count; j++)
        fid_add_scaled(solver->mixture, placement->weights[j], solver->densities.columns + j * rows,
                       rows);
    for (size_t j = first; j <= placement->count; j++)
        for (size_t i = 0; i < rows; i++)
            out[(j - first) * rows + i] =
                solver->densities.columns[j * rows + i] / solver->mixture[i];
}

FID_VECTORISED static void add_outer_products(const fid_solver_t *solver, const double *derivatives,
                                              quadratic_model_t *model)
{
    size_t rows = solver->points->padded;
    for (size_t a = 0; a < model->size; a++) {
        for (size_t i = 0; i < rows; i++)
            solver->spare[i] = solver->counts[i] * derivatives[a * rows + i];
        for (size_t b = 0; b <= a; b++)
            model->hessian[a][b] += fid_dot(solver->spare, derivatives + b * rows, rows);
    }
}

static void build_model(const fid_placement_t *placement, const fid_kernel_t *kernel,
                        const fid_solver_t *solver, double *room, quadratic_model_t *model)
{
    size_t rows = solver->points->padded, count = placement->count;
    size_t first = 1 - (size_t)(placement->weights[0] > 0);
    double *derivatives = room + 3 * rows;
    *model = (quadratic_model_t){.size = 2 * count + 1 - first};
    differentiate_weights(placement, solver, first, derivatives + count * rows);
    for (size_t j = 0; j < count; j++) {
        size_t own = count + j + 1 - first;
        double weight = placement->weights[j + 1], *column = derivatives + j * rows;
        model->hessian[j][j] =
            -differentiate_location(kernel, solver, placement->locations[j], weight,
                                    derivatives + own * rows, column, room);
        model->gradient[j] = fid_dot(solver->counts, column, rows);
        model->hessian[own][j] = -model->gradient[j] / weight;
        model->scale[j] = weight * solver->points->total;
    }
    add_outer_products(solver, derivatives, model);
    for (size_t a = count; a < model->size; a++)
        model->scale[a] = 1e-3 * model->hessian[a][a];
}

/* False if this much damping does not make the model concave. */
static bool propose(const quadratic_model_t *model, double damping, const fid_kernel_t *kernel,
                    fid_placement_t *placement, double *gain)
{
    size_t size = model->size;
    double factors[MOST_PARAMETERS * MOST_PARAMETERS], step[MOST_PARAMETERS];
    for (size_t a = 0; a < size; a++) {
        memcpy(factors + a * size, model->hessian[a], (a + 1) * sizeof *factors);
        factors[a * size + a] += damping * model->scale[a];
        step[a] = model->gradient[a];
    }
    if (!fid_cholesky(factors, size, 1e-14))
        return false;
    fid_cholesky_solve(factors, size, step);
    *gain = fid_dot(step, model->gradient, size) / 2;
    double low = fid_kernel_has_side(kernel, -1) ? -FID_MAX_POSITION : 0;
    double high = fid_kernel_has_side(kernel, 1) ? FID_MAX_POSITION : 0;
    for (size_t j = 0; j < placement->count; j++)
        placement->locations[j] = fid_clamp(placement->locations[j] + step[j], low, high);
    return isfinite(*gain);
}

/* Raises the damping until a step gains; false if none does. */
static bool improve(fid_placement_t *placement, const fid_kernel_t *kernel, fid_solver_t *solver,
                    const quadratic_model_t *model, double *damping)
{
    while (*damping < 1e6) {
        fid_placement_t trial = *placement;
        double gain = 0;
        if (propose(model, *damping, kernel, &trial, &gain)) {
            if (gain < 1e-10 + 1e-15 * solver->points->total)
                return false;
            fid_placement_weigh(&trial, kernel, solver);
            if (trial.log_likelihood > placement->log_likelihood) {
                *placement = trial;
                *damping = fid_max(*damping / 10, 1e-10);
                return true;
            }
        }
        *damping *= 5;
    }
    return false;
}

void fid_placement_polish(fid_placement_t *placement, const fid_kernel_t *kernel,
                          fid_solver_t *solver, double *room)
{
    double damping = 1e-2;
    fid_placement_weigh(placement, kernel, solver);
    for (int step = 0;
         step < MOST_STEPS && placement->count > 0 && !fid_host_cancelled(solver->host); step++) {
        quadratic_model_t model;
        build_model(placement, kernel, solver, room, &model);
        if (!improve(placement, kernel, solver, &model, &damping))
            break;
    }
}
