#include "fit/mixture.h"

#include "fit/free_locations.h"
#include "fit/profile.h"
#include "maths/vector.h"
#include "support/sort.h"

#include <string.h>

/* Against a literal computation, these hold LFDRs to 0.002 on the grid and to 1e-5 with known
 * locations; tests/reference measures it. */
static const fid_resolution_t grid_resolution = {.root_step = 0.5,
                                                 .logit_step = 1.25,
                                                 .gap_error = 0.0025,
                                                 .end_error = 5e-4,
                                                 .end_width = 0.03,
                                                 .tolerance = 2e-4,
                                                 .limit_error = 1e-5,
                                                 .root_error = 3e-4};
static const fid_resolution_t fine_resolution = {.root_step = 0.25,
                                                 .logit_step = 0.3,
                                                 .gap_error = 2e-5,
                                                 .end_error = 1e-6,
                                                 .end_width = 1e-3,
                                                 .tolerance = 1e-10,
                                                 .limit_error = 1e-7,
                                                 .root_error = 1e-6};

/* Past a location by this much, its density decides alone and bins may widen. */
#define BIN_MARGIN 6.0
#define FREE_REACH 1000.0

static fid_binning_t binning_for(const fid_plan_t *plan, const fid_kernel_t *kernel)
{
    double farthest = plan->model == FID_MODEL_GRID   ? FID_GRID_END
                      : plan->model == FID_MODEL_FREE ? FREE_REACH
                                                      : 0;
    for (size_t j = 0; j < plan->options.locations.count; j++)
        farthest = fid_max(farthest, fabs(plan->options.locations.values[j]));
    double reach = kernel->family->typical_position(farthest, kernel->df) + BIN_MARGIN;
    if (plan->model == FID_MODEL_KNOWN)
        return (fid_binning_t){2048, fid_clamp(0.125 / farthest, 0.0125, 0.05), reach, 0.02};
    return (fid_binning_t){64, kernel->family->has_df ? 0.1 : 0.15, reach, 0.2};
}

static fid_status_t choose_locations(const fid_plan_t *plan, const fid_work_t *work,
                                     fid_mixture_t *mixture)
{
    if (plan->model == FID_MODEL_GRID) {
        const fid_points_t *points = &mixture->points;
        double lowest = 0, highest = 0;
        for (size_t i = 0; i < points->count; i++) {
            double location =
                mixture->kernel.family->typical_location(points->position[i], points->df[i]);
            lowest = fid_min(lowest, location);
            highest = fid_max(highest, location);
        }
        fid_basis_init_grid(&mixture->basis, &mixture->kernel, lowest, highest);
        return FID_OK;
    }
    fid_placement_t placement;
    fid_list_t chosen = plan->options.locations;
    if (plan->model == FID_MODEL_FREE) {
        FID_TRY(fid_free_locations(&mixture->kernel, &mixture->points, plan->free_locations, work,
                                   &placement));
        chosen = (fid_list_t){placement.locations, placement.count};
    }
    double sorted[FID_MAX_LOCATIONS];
    memcpy(sorted, chosen.values, chosen.count * sizeof *sorted);
    fid_sort_doubles(sorted, chosen.count);
    fid_basis_init(&mixture->basis, &mixture->kernel, (fid_list_t){sorted, chosen.count});
    return FID_OK;
}

static double sum_of_locations(const fid_solver_t *solver, const double *weights)
{
    double sum = 0;
    for (size_t j = 1; j <= solver->locations; j++)
        sum += weights[j];
    return sum;
}

/* Writes the locations' weights among the real effects, and returns logit pi0. */
static double separate_null(const fid_solver_t *solver, const double *best, double *start)
{
    double rest = sum_of_locations(solver, best);
    double guess[FID_MAX_WEIGHTS] = {0};
    if (rest == 0)
        fid_solver_guess(solver, false, guess);
    const double *real = rest > 0 ? best : guess;
    double sum = sum_of_locations(solver, real);
    for (size_t j = 0; j < solver->locations; j++)
        start[j] = real[j + 1] / sum;
    double logit = log(best[0] / rest);
    return fabs(logit) < FID_MAX_LOGIT / 2 ? logit : copysign(INFINITY, logit);
}

static fid_status_t fit_weights(const fid_plan_t *plan, bool whole, const fid_work_t *work,
                                fid_mixture_t *mixture)
{
    fid_solver_t solver;
    FID_TRY(fid_solver_init(&solver, &mixture->points, mixture->basis.count, work));
    fid_solver_load(&solver, &mixture->basis);
    double best[FID_MAX_WEIGHTS], start[FID_MAX_WEIGHTS];
    FID_TRY(fid_work_time(work));
    fid_solver_guess(&solver, true, best);
    fid_solver_maximise(&solver, best, FID_TIGHT);

    fid_likelihood_t likelihood;
    FID_TRY(fid_likelihood_init(&likelihood, &solver, separate_null(&solver, best, start), work));
    if (plan->bootstrap)
        FID_TRY(fid_bootstrap_se(&solver, best, fid_or(plan->options.seed, 0), work,
                                 &likelihood.bootstrap_se));
    fid_resolution_t resolution = plan->model == FID_MODEL_GRID ? grid_resolution : fine_resolution;
    if (solver.locations == 1) /* no weights to interpolate */
        resolution.gap_error = INFINITY;
    FID_TRY(fid_profile_trace(&likelihood, start, &resolution, whole, &mixture->fit));
    mixture->converged = solver.converged;
    return FID_OK;
}

typedef struct {
    size_t count, indices[FID_MAX_LOCATIONS];
} selection_t;

/* Gives the nodes new weights, of the selected locations only. */
static void select_weights(fid_node_t *nodes, size_t count, const selection_t *selection,
                           fid_arena_t *arena)
{
    double *weights = FID_TAKE(arena, double, count * selection->count);
    for (size_t k = 0; weights && k < count; k++, weights += selection->count) {
        for (size_t j = 0; j < selection->count; j++)
            weights[j] = nodes[k].weights[selection->indices[j]];
        nodes[k].weights = weights;
    }
}

static void copy_nodes(fid_fit_t *fit, const selection_t *selection, fid_arena_t *arena)
{
    fid_node_t *nodes = FID_COPY(arena, fid_node_t, fit->nodes, fit->node_count);
    select_weights(nodes, fit->node_count, selection, arena);
    select_weights(&fit->mle, 1, selection, arena);
    select_weights(&fit->limit, 1, selection, arena);
    fit->nodes = nodes;
}

/* Most grid points have no weight at any pi0, and every later step is cheaper without them. */
static fid_status_t drop_unused(fid_mixture_t *mixture, const fid_work_t *work)
{
    fid_basis_t *basis = &mixture->basis;
    double use[FID_MAX_LOCATIONS];
    memcpy(use, mixture->fit.limit.weights, basis->count * sizeof *use);
    for (size_t k = 0; k < mixture->fit.node_count; k++)
        fid_add_scaled(use, 1, mixture->fit.nodes[k].weights, basis->count);
    selection_t used;
    used.count = 0;
    for (size_t j = 0; j < basis->count; j++) {
        if (use[j] > 0) {
            basis->locations[used.count] = basis->locations[j];
            basis->log_kept[used.count] = basis->log_kept[j];
            used.indices[used.count++] = j;
        }
    }
    basis->count = used.count;
    copy_nodes(&mixture->fit, &used, work->scratch);
    return fid_work_memory(work);
}

static fid_fit_t settings_of(const fid_plan_t *plan, const fid_sample_t *sample)
{
    fid_fit_t fit = {.family = plan->choices.family,
                     .alternative = plan->kernel.alternative,
                     .model = plan->model,
                     .n = sample->total,
                     .null_value = fid_sample_null_value(sample),
                     .null_mean = plan->null_mean,
                     .null_sd = plan->null_sd,
                     .limit_level = plan->limit_level,
                     .q_floor = NAN,
                     .lowest = sample->span.low,
                     .highest = sample->span.high};
    fid_cut_store(&plan->cut, &fit);
    return fit;
}

fid_status_t fid_mixture_init(const fid_plan_t *plan, const fid_sample_t *sample,
                              const fid_work_t *work, fid_mixture_t *mixture)
{
    fid_span_t span = sample->span;
    mixture->kernel = plan->kernel;
    mixture->kernel.df =
        span.df_low < span.df_high ? sqrt(span.df_low * span.df_high) : span.df_low;
    fid_cut_apply(&plan->cut, &mixture->kernel);
    mixture->fit = plan->fit ? *plan->fit : settings_of(plan, sample);
    mixture->points = (fid_points_t){0};
    mixture->converged = true;
    if (plan->fit) {
        fid_basis_init(&mixture->basis, &mixture->kernel, plan->fit->locations);
        return FID_OK;
    }
    return fid_points_make(sample, &mixture->kernel, binning_for(plan, &mixture->kernel), work,
                           &mixture->points);
}

fid_status_t fid_mixture_fit(const fid_plan_t *plan, bool averaged, const fid_work_t *work,
                             fid_mixture_t *mixture)
{
    if (plan->fit)
        return FID_OK;
    FID_TRY(choose_locations(plan, work, mixture));
    bool whole = averaged || plan->choices.level != FID_USUAL_LEVEL ||
                 fid_plan_needs(plan, FID_NEEDS_LFDR_LIMITS) || plan->options.describe;
    FID_TRY(fit_weights(plan, whole, work, mixture));
    if (plan->model == FID_MODEL_GRID)
        FID_TRY(drop_unused(mixture, work));
    mixture->fit.locations = (fid_list_t){mixture->basis.locations, mixture->basis.count};
    return FID_OK;
}
