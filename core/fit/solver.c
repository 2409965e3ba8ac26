/* Maximises sum_i c_i log f_i over the simplex, where f_i = offset_i + scale * sum_j w_j K_ij, by
 * a constrained Newton method on a small active set (after Wang 2007). With pi0 held, the null is
 * the offset and 1 - pi0 the scale, so nothing cancels however near pi0 is to 1. */
#include "fit/solver.h"

#include "maths/vector.h"

#include <string.h>

enum { MAX_STEPS = 400, QUICK_POINTS = 64 };

/* Breaks an exact tie between the null and a location in the null's favour. */
#define NULL_BONUS (1 + 1e-11)

/* A Newton step that lowers no density by more than this share is sure to gain, by the bound
 * log(1 + x) >= x - x^2/2 - |x|^3 / (3 - 3|x|). So there is no line search, and no logarithm. */
#define MOST_FALL 0.6

/* Newton's method can only double a density at each step. Points whose density is this many times
 * too small are first lifted by EM, which gets the order of magnitude at once. */
#define STARVED 30.0

/* A density this small beside a point's best adds nothing to the curvature. */
#define NEGLIGIBLE 1e-10

typedef struct {
    size_t count;
    const double *columns;
    const fid_band_t *bands;
    double offset, scale;
    double *weights;
    double gradient[FID_MAX_WEIGHTS], mean_gradient;
    size_t active[FID_MAX_WEIGHTS];
} weight_search_t;

fid_status_t fid_solver_init(fid_solver_t *solver, const fid_points_t *points,
                             size_t most_locations, const fid_work_t *work)
{
    size_t rows = points->padded, columns = most_locations + 1;
    double *room = FID_TAKE(work->scratch, double, (columns + 6) * rows + 2 * columns * columns);
    FID_TRY(fid_work_memory(work));
    solver->host = points->count > QUICK_POINTS ? work->host : NULL;
    solver->points = points;
    solver->counts = points->weight;
    solver->converged = true;
    solver->mixture = room;
    solver->pull = room + rows;
    solver->curvature = room + 2 * rows;
    solver->spare = room + 3 * rows;
    solver->densities =
        (fid_densities_t){rows, rows, room + 6 * rows, room + 4 * rows, room + 5 * rows};
    solver->newton.hessian = room + (columns + 6) * rows;
    solver->newton.factors = solver->newton.hessian + columns * columns;
    return FID_OK;
}

/* With pi0 held low, a point that only the null explains depends on the faintest of the others. So
 * a component is compared with the best location, not with the null. */
FID_VECTORISED static void find_bands(fid_solver_t *solver)
{
    size_t rows = solver->densities.rows;
    double *restrict least = solver->spare;
    fid_fill(least, rows, 0);
    for (size_t j = 0; j < solver->locations; j++)
        for (size_t i = 0; i < rows; i++)
            least[i] = fid_max(least[i], NEGLIGIBLE * fid_densities_of(&solver->densities, j)[i]);
    for (size_t j = 0; j <= solver->locations; j++) {
        const double *column = solver->densities.columns + j * rows;
        size_t first = 0, end = rows;
        while (first < end && column[first] < least[first])
            first++;
        while (first < end && column[end - 1] < least[end - 1])
            end--;
        solver->bands[j] = (fid_band_t){first / FID_LANES, fid_padded(end) / FID_LANES};
    }
}

void fid_solver_load(fid_solver_t *solver, const fid_basis_t *basis)
{
    solver->locations = basis->count;
    const fid_densities_t *all = &solver->densities;
    for (size_t first = 0; first < all->rows; first += FID_BLOCK) {
        fid_densities_t block = {fid_min_size(FID_BLOCK, all->rows - first), all->stride,
                                 all->columns + first, all->log_scale + first,
                                 all->log_null + first};
        fid_basis_densities(basis, solver->points->position + first, solver->points->df + first,
                            &block);
        if (fid_host_cancelled(solver->host)) { /* leaves values that are harmless to work on */
            fid_fill(all->log_scale, (basis->count + 3) * all->rows, 1);
            break;
        }
    }
    for (size_t i = 0; i < solver->densities.rows; i++) {
        solver->densities.columns[i] *= NULL_BONUS;
        solver->densities.log_null[i] += NULL_BONUS - 1;
    }
    find_bands(solver);
}

void fid_solver_guess(const fid_solver_t *solver, bool with_null, double *weights)
{
    const fid_densities_t *densities = &solver->densities;
    size_t first = with_null ? 0 : 1, chosen = first;
    fid_fill(weights, solver->locations + 1, 0);
    for (size_t i = 0; i < solver->points->count; i++) {
        const double *row = densities->columns + i;
        size_t best = first;
        for (size_t j = first + 1; j <= solver->locations; j++)
            best = row[j * densities->stride] > row[best * densities->stride] ? j : best;
        /* Staying with a component while it is good enough keeps the active set small. */
        if (i == 0 || row[chosen * densities->stride] < 0.4 * row[best * densities->stride])
            chosen = best;
        weights[chosen] += solver->points->weight[i] / solver->points->total;
    }
}

/* The row count, in a form that shows the compiler that no loop has a remainder. */
static inline size_t rows_of(const fid_solver_t *solver)
{
    return solver->densities.rows / FID_LANES * FID_LANES;
}

static inline void mix(const fid_solver_t *solver, const weight_search_t *search)
{
    size_t rows = rows_of(solver);
    double *restrict mixture = solver->mixture;
    const double *restrict null = solver->densities.columns;
    for (size_t i = 0; i < rows; i++)
        mixture[i] = search->offset * null[i];
    for (size_t j = 0; j < search->count; j++)
        if (search->weights[j] > 0)
            fid_add_scaled(mixture, search->scale * search->weights[j], search->columns + j * rows,
                           rows);
}

/* Returns the steepest entry of the gradient. */
static inline double differentiate(const fid_solver_t *solver, weight_search_t *search)
{
    size_t rows = rows_of(solver);
    double scale = search->scale, steepest = 0, mean = 0;
#pragma omp simd
    for (size_t i = 0; i < rows; i++) {
        double share = scale / solver->mixture[i];
        solver->pull[i] = solver->counts[i] * share;
        solver->curvature[i] = share;
    }
    for (size_t j = 0; j < search->count; j++) {
        search->gradient[j] = fid_dot_padded(solver->pull, search->columns + j * rows, rows);
        mean += search->weights[j] * search->gradient[j];
        steepest = fid_max(steepest, search->gradient[j]);
    }
    search->mean_gradient = mean;
    return steepest;
}

/* Whether an unused component would gain, and more than its unused neighbours. */
static inline bool should_enter(const weight_search_t *search, size_t j, double least)
{
    const double *gradient = search->gradient, *weights = search->weights;
    return gradient[j] > least &&
           (j == 0 || weights[j - 1] > 0 || gradient[j] >= gradient[j - 1]) &&
           (j + 1 == search->count || weights[j + 1] > 0 || gradient[j] >= gradient[j + 1]);
}

static void normalise(weight_search_t *search)
{
    double sum = 0;
    for (size_t j = 0; j < search->count; j++)
        sum += search->weights[j];
    for (size_t j = 0; j < search->count; j++)
        search->weights[j] *= 1 / sum;
}

/* Seeds the components that starved points ask for, and then takes one step of EM. */
FID_VECTORISED static void feed_starved(const fid_solver_t *solver, weight_search_t *search)
{
    for (size_t j = 0; j < search->count; j++)
        if (should_enter(search, j, STARVED * search->mean_gradient))
            search->weights[j] = fid_max(search->weights[j], 0.1 / solver->points->total);
    mix(solver, search);
    differentiate(solver, search);
    for (size_t j = 0; j < search->count; j++)
        search->weights[j] *= search->gradient[j];
    normalise(search);
}

static inline void choose_active(fid_solver_t *solver, weight_search_t *search)
{
    fid_quadratic_t *model = &solver->newton;
    size_t size = 0;
    model->noise = 1e-13 * search->mean_gradient;
    for (size_t j = 0; j < search->count; j++) {
        if (search->weights[j] > 0 ||
            should_enter(search, j, search->mean_gradient + model->noise)) {
            model->weights[size] = search->weights[j];
            model->gradient[size] = search->gradient[j] - search->mean_gradient;
            search->active[size++] = j;
        }
    }
    model->size = size;
}

/* Each component is taken as 0 outside its band. That keeps the matrix semidefinite and cannot move
 * the maximum, which the gradient alone decides. */
static inline void build_hessian(const fid_solver_t *solver, const weight_search_t *search)
{
    size_t rows = rows_of(solver), size = solver->newton.size;
    double *hessian = solver->newton.hessian;
    for (size_t a = 0; a < size; a++) {
        const double *column = search->columns + search->active[a] * rows;
        fid_band_t band = search->bands[search->active[a]];
#pragma omp simd
        for (size_t i = band.first * FID_LANES; i < band.end * FID_LANES; i++)
            solver->spare[i] = solver->pull[i] * column[i] * solver->curvature[i];
        for (size_t b = 0; b <= a; b++) {
            fid_band_t other = search->bands[search->active[b]];
            size_t first = FID_LANES * (band.first > other.first ? band.first : other.first);
            size_t end = FID_LANES * fid_min_size(band.end, other.end);
            hessian[a * size + b] = hessian[b * size + a] =
                first < end ? fid_dot_padded(solver->spare + first,
                                             search->columns + search->active[b] * rows + first,
                                             end - first)
                            : 0;
        }
    }
}

static inline double safe_length(const fid_solver_t *solver, const weight_search_t *search,
                                 const double *step)
{
    size_t rows = rows_of(solver);
    double *change = solver->spare, fall = MOST_FALL;
    fid_fill(change, rows, 0);
    for (size_t a = 0; a < solver->newton.size; a++)
        fid_add_scaled(change, step[a], search->columns + search->active[a] * rows, rows);
#pragma omp simd reduction(max : fall)
    for (size_t i = 0; i < rows; i++)
        fall = fid_max(fall, -change[i] * solver->curvature[i]);
    return MOST_FALL / fall;
}

/* Returns whether the step was too small to need another. */
static inline bool newton_step(fid_solver_t *solver, weight_search_t *search, double tolerance)
{
    choose_active(solver, search);
    if (solver->newton.size == 1)
        return true;
    build_hessian(solver, search);
    double step[FID_MAX_WEIGHTS], gain = fid_quadratic_step(&solver->newton, step);
    if (!(gain > 0))
        return true;
    double length = safe_length(solver, search, step);
    for (size_t a = 0; a < solver->newton.size; a++)
        search->weights[search->active[a]] =
            fid_max(solver->newton.weights[a] + length * step[a], 0);
    normalise(search);
    mix(solver, search);
    /* The mean gradient is the expected number of rows that the weights describe. */
    double rows = search->mean_gradient;
    return gain < tolerance * fid_min(rows, 1) + 1e-17 * rows;
}

FID_VECTORISED static void climb(fid_solver_t *solver, weight_search_t *search, double tolerance)
{
    mix(solver, search);
    for (int step = 0; search->count > 1 && !fid_host_cancelled(solver->host); step++) {
        double steepest = differentiate(solver, search);
        if (step == MAX_STEPS) {
            solver->converged = false;
            return;
        }
        if (steepest > STARVED * (search->mean_gradient + 1) && step % 2 == 0) {
            feed_starved(solver, search);
            mix(solver, search);
        } else if (newton_step(solver, search, tolerance)) {
            return;
        }
    }
}

void fid_solver_maximise(fid_solver_t *solver, double *weights, double tolerance)
{
    weight_search_t search;
    search.count = solver->locations + 1;
    search.columns = solver->densities.columns;
    search.bands = solver->bands;
    search.offset = 0;
    search.scale = 1;
    search.weights = weights;
    climb(solver, &search, tolerance);
}

void fid_solver_profile(fid_solver_t *solver, double pi0, double rest, double *weights,
                        double tolerance)
{
    weight_search_t search;
    search.count = solver->locations;
    search.columns = fid_densities_of(&solver->densities, 0);
    search.bands = solver->bands + 1;
    search.offset = pi0;
    search.scale = rest;
    search.weights = weights;
    climb(solver, &search, tolerance);
}

double fid_solver_log_likelihood(const fid_solver_t *solver)
{
    size_t rows = solver->densities.rows;
    memcpy(solver->spare, solver->mixture, rows * sizeof *solver->spare);
    fid_log_each(solver->spare, rows);
    fid_add_scaled(solver->spare, 1, solver->densities.log_scale, rows);
    return fid_dot(solver->counts, solver->spare, rows);
}
