/* The likelihood has many local maxima in the locations, so the search is global and has nothing
 * random in it. Components are added one at a time: a new one is polished at every candidate across
 * the data, and each old one is split in two, and the best of those starts are polished. Then each
 * component in turn is taken out and put back the same way, until none moves. */
#include "fit/free_locations.h"

#include "maths/vector.h"
#include "support/sort.h"

enum { MOST_CANDIDATES = 96, POLISHED_CANDIDATES = 4, MOST_ROUNDS = 4 };

#define CANDIDATE_SPACING 0.4
#define LEAST_GAIN 1e-7

typedef struct {
    const fid_kernel_t *kernel;
    const fid_work_t *work;
    fid_solver_t solver;
    double *room;
    size_t candidate_count;
    double candidates[MOST_CANDIDATES];
} location_search_t;

/* Candidates lie where the points suggest, at least `spacing` apart; false if there are too many.
 */
static bool lay_candidates(location_search_t *search, double spacing)
{
    const fid_points_t *points = search->solver.points;
    double last = -INFINITY;
    search->candidate_count = 0;
    for (size_t i = 0; i < points->count; i++) {
        double candidate =
            search->kernel->family->typical_location(points->position[i], search->kernel->df);
        candidate = fid_clamp(candidate, -FID_MAX_POSITION, FID_MAX_POSITION);
        if (candidate == 0 || !fid_kernel_has_side(search->kernel, candidate) ||
            candidate - last < spacing * fid_max(1, spacing * fabs(candidate) / 4))
            continue;
        if (search->candidate_count == MOST_CANDIDATES)
            return false;
        search->candidates[search->candidate_count++] = last = candidate;
    }
    return true;
}

static fid_placement_t with_location(const fid_placement_t *base, double location, double weight)
{
    fid_placement_t placement = *base;
    for (size_t j = 0; j <= base->count; j++)
        placement.weights[j] *= 1 - weight;
    placement.locations[placement.count++] =
        fid_clamp(location, -FID_MAX_POSITION, FID_MAX_POSITION);
    placement.weights[placement.count] = weight;
    return placement;
}

static fid_status_t try_start(location_search_t *search, fid_placement_t start,
                              fid_placement_t *best)
{
    fid_placement_polish(&start, search->kernel, &search->solver, search->room);
    if (start.log_likelihood > best->log_likelihood + LEAST_GAIN / 1e3)
        *best = start;
    return fid_work_time(search->work);
}

static fid_status_t try_candidates(location_search_t *search, const fid_placement_t *base,
                                   fid_placement_t *best)
{
    double height[MOST_CANDIDATES + 2], peak[MOST_CANDIDATES];
    size_t count = search->candidate_count;
    height[0] = height[count + 1] = -INFINITY;
    for (size_t s = 0; s < count; s++) {
        fid_placement_t trial = with_location(base, search->candidates[s], 0.01);
        fid_placement_weigh(&trial, search->kernel, &search->solver);
        height[s + 1] = trial.log_likelihood;
        FID_TRY(fid_work_time(search->work));
    }
    for (size_t s = 0; s < count; s++)
        peak[s] = height[s + 1] >= fid_max(height[s], height[s + 2]) ? height[s + 1] : -INFINITY;
    for (size_t polished = 0; polished < fid_min_size(POLISHED_CANDIDATES, count); polished++) {
        size_t top = 0;
        for (size_t s = 1; s < count; s++)
            top = peak[s] > peak[top] ? s : top;
        if (peak[top] > -INFINITY)
            FID_TRY(try_start(search, with_location(base, search->candidates[top], 0.01), best));
        peak[top] = -INFINITY;
    }
    return FID_OK;
}

/* Splits each component, and the null, whose half may then move off zero. */
static fid_status_t try_splits(location_search_t *search, const fid_placement_t *base,
                               fid_placement_t *best)
{
    for (size_t j = 0; j < base->count; j++) {
        double location = base->locations[j], outward = copysign(CANDIDATE_SPACING, location);
        fid_placement_t start = with_location(base, location + outward, 0);
        start.locations[j] = fabs(location) > CANDIDATE_SPACING ? location - outward : location / 2;
        start.weights[start.count] = start.weights[j + 1] /= 2;
        FID_TRY(try_start(search, start, best));
    }
    for (int sign = -1; sign <= 1; sign += 2)
        for (int halvings = 1; halvings <= 5 && fid_kernel_has_side(search->kernel, sign);
             halvings += 4)
            FID_TRY(try_start(search, with_location(base, ldexp(sign, -halvings), 0.01), best));
    return FID_OK;
}

/* Replaces `best` if one more component than `base` has can beat it. */
static fid_status_t grow(location_search_t *search, fid_placement_t base, fid_placement_t *best)
{
    FID_TRY(try_candidates(search, &base, best));
    return try_splits(search, &base, best);
}

static fid_placement_t without_location(const fid_placement_t *whole, size_t j)
{
    fid_placement_t placement = *whole;
    placement.weights[0] += placement.weights[j + 1];
    placement.locations[j] = placement.locations[placement.count - 1];
    placement.weights[j + 1] = placement.weights[placement.count--];
    return placement;
}

static fid_status_t replace_each(location_search_t *search, fid_placement_t *best)
{
    for (int round = 0; round < MOST_ROUNDS && best->count > 1; round++) {
        fid_placement_t before = *best;
        for (size_t j = 0; j < before.count; j++) {
            fid_placement_t base = without_location(&before, j);
            fid_placement_polish(&base, search->kernel, &search->solver, search->room);
            FID_TRY(grow(search, base, best));
        }
        if (best->log_likelihood < before.log_likelihood + 100 * LEAST_GAIN)
            break;
    }
    return FID_OK;
}

fid_status_t fid_free_locations(const fid_kernel_t *kernel, const fid_points_t *points, size_t most,
                                const fid_work_t *work, fid_placement_t *best)
{
    location_search_t search = {.kernel = kernel, .work = work};
    search.room =
        FID_TAKE(work->scratch, double, (2 * FID_MAX_FREE_COMPONENTS + 3) * points->padded);
    FID_TRY(fid_solver_init(&search.solver, points, most, work));
    for (double spacing = CANDIDATE_SPACING; !lay_candidates(&search, spacing);)
        spacing *= 1.25;
    *best = (fid_placement_t){.weights = {1}};
    fid_placement_weigh(best, kernel, &search.solver);
    for (size_t pass = 0; pass < 2 * most && best->count < most; pass++) {
        double before = best->log_likelihood;
        FID_TRY(grow(&search, *best, best));
        if (best->count == most)
            FID_TRY(replace_each(&search, best));
        if (best->log_likelihood < before + LEAST_GAIN)
            break;
    }
    if (best->count == 0) /* nothing beats the null, but K still needs an alternative */
        best->locations[best->count++] =
            fid_kernel_has_side(kernel, 1) ? FID_GRID_STEP : -FID_GRID_STEP;
    fid_sort_doubles(best->locations, best->count);
    return FID_OK;
}
