/* With shares r_ij = L_ij n_j / sum_k L_ik n_k, the solution is the fixed point of
 * n_j = a_j + sum_i weight_i r_ij. A short table iterates that, with the extrapolation of Varadhan
 * and Roland (2008). In a long one the pseudo-counts no longer hold the iteration's rate down, and
 * primal-dual Newton steps are quicker. */
#include "prior/counts.h"

#include "maths/cholesky.h"
#include "maths/scalar.h"
#include "maths/vector.h"

#include <string.h>

enum { MOST_CYCLES = 40, MOST_NEWTON_STEPS = 80, AT_ONCE = 4 };

#define SHORT_TABLE 200.0
/* A share below this is left out of the Hessian, which then is off by less than the damping. */
#define LEAST_SHARE 1e-5

typedef double quartet_t
    __attribute__((vector_size(AT_ONCE * sizeof(double)), aligned(sizeof(double))));

/* Adds the rows' likelihoods, each over its density and times its weight. Taking several at once
 * shares the loads and the division. */
static inline void add_rows(const quartet_t *const rows[AT_ONCE], const quartet_t *weight,
                            const quartet_t *counts, size_t groups, quartet_t *restrict sums)
{
    quartet_t parts[AT_ONCE] = {{0}}, factor;
    for (size_t g = 0; g < groups; g++)
        for (int k = 0; k < AT_ONCE; k++)
            parts[k] += rows[k][g] * counts[g];
    for (int k = 0; k < AT_ONCE; k++)
        factor[k] = (parts[k][0] + parts[k][2]) + (parts[k][1] + parts[k][3]);
    factor = *weight / factor;
    for (size_t g = 0; g < groups; g++)
        sums[g] += (factor[0] * rows[0][g] + factor[1] * rows[1][g]) +
                   (factor[2] * rows[2][g] + factor[3] * rows[3][g]);
}

/* next = a + the expected number of rows in each component. */
FID_VECTORISED static void iterate(const fid_counting_t *problem, const double *counts,
                                   double *restrict next)
{
    size_t size = problem->size;
    fid_fill(next, size, 0);
    for (size_t first = 0; first < problem->rows; first += AT_ONCE) {
        const quartet_t *rows[AT_ONCE];
        quartet_t weight;
        for (size_t k = 0; k < AT_ONCE; k++) {
            bool is_row = first + k < problem->rows;
            rows[k] =
                (const quartet_t *)(problem->likelihood + (is_row ? first + k : first) * size);
            weight[k] = is_row ? problem->weight[first + k] : 0;
        }
        add_rows(rows, &weight, (const quartet_t *)counts, size / AT_ONCE, (quartet_t *)next);
    }
    for (size_t j = 0; j < size; j++)
        next[j] = problem->pseudo_count[j] + counts[j] * next[j];
}

/* Two iterations, a leap along them, and one more. Returns about what they gained. */
FID_VECTORISED static double extrapolate(const fid_counting_t *problem, double *counts)
{
    double once[FID_MAX_COMPONENTS], twice[FID_MAX_COMPONENTS], speed = 0, bend = 1e-300;
    iterate(problem, counts, once);
    iterate(problem, once, twice);
#pragma omp simd reduction(+ : speed, bend)
    for (size_t j = 0; j < problem->size; j++) {
        double step = once[j] - counts[j], change = twice[j] - once[j] - step;
        double inverse = 1 / once[j];
        speed += step * step * inverse;
        bend += change * change * inverse;
    }
    double leap = fid_clamp(sqrt(speed / bend), 1, 100);
    for (size_t j = 0; j < problem->size; j++) {
        double step = once[j] - counts[j], change = twice[j] - once[j] - step;
        twice[j] = fid_max(counts[j] + leap * (2 * step + leap * change), problem->pseudo_count[j]);
    }
    iterate(problem, twice, counts);
    return leap * speed / 2;
}

/* sqrt(weight) times a row's shares; widens [first, end) to those that matter. */
static inline void load_shares(const fid_counting_t *problem, size_t row, const double *counts,
                               double *restrict shares, size_t *first, size_t *end)
{
    size_t size = problem->size;
    const double *likelihood = problem->likelihood + row * size;
    double root = sqrt(problem->weight[row]);
    double factor = root / fid_dot_padded(likelihood, counts, size);
    for (size_t j = 0; j < size; j++)
        shares[j] = factor * likelihood[j] * counts[j];
    for (size_t j = 1; j < *first; j++)
        *first = shares[j] * root > LEAST_SHARE * problem->pseudo_count[j] ? j : *first;
    for (size_t j = size; j > *end; j--)
        *end = shares[j - 1] * root > LEAST_SHARE * problem->pseudo_count[j - 1] ? j : *end;
}

/* The lower triangle of R' diag(weight) R + diag(diagonal), factorised. */
FID_VECTORISED static void factorise(const fid_counting_t *problem, const double *counts,
                                     const double *diagonal, double *restrict matrix)
{
    size_t size = problem->size;
    memset(matrix, 0, size * size * sizeof *matrix);
    for (size_t row = 0; row < problem->rows; row += AT_ONCE) {
        double r[AT_ONCE][FID_MAX_COMPONENTS];
        size_t first = size, end = 0;
        for (size_t k = 0; k < AT_ONCE; k++) {
            if (row + k < problem->rows)
                load_shares(problem, row + k, counts, r[k], &first, &end);
            else
                fid_fill(r[k], size, 0);
        }
        first -= first % AT_ONCE;
        /* The point comes first but lies in the middle, so its column is apart from the band. */
        for (size_t j = 0; j < end; j = j < first ? first : j + 1) {
            double *line = matrix + j * size, a = r[0][j], b = r[1][j], c = r[2][j], d = r[3][j];
            if (first > 0)
                line[0] += (a * r[0][0] + b * r[1][0]) + (c * r[2][0] + d * r[3][0]);
            for (size_t from = first; from <= j; from += AT_ONCE) {
#pragma omp simd
                for (size_t k = from; k < from + AT_ONCE; k++)
                    line[k] += (a * r[0][k] + b * r[1][k]) + (c * r[2][k] + d * r[3][k]);
            }
        }
    }
    for (size_t j = 0; j < size; j++)
        matrix[j * size + j] += diagonal[j];
    fid_cholesky(matrix, size, 1e-14);
}

void fid_counts_information(const fid_counting_t *problem, const double *counts, double *factors)
{
    factorise(problem, counts, problem->pseudo_count, factors);
}

/* The share of a step that takes no value more than nine tenths of the way to 0. */
static double damping(const double *relative_step, size_t size)
{
    double worst = 0.9;
    for (size_t j = 0; j < size; j++)
        worst = fid_max(worst, -relative_step[j]);
    return 0.9 / worst;
}

/* `dual` tends to a_j / n_j. Returns what the step is expected to gain. */
static double newton_step(const fid_counting_t *problem, double *matrix, double *counts,
                          double *dual)
{
    size_t size = problem->size;
    double slope[FID_MAX_COMPONENTS], step[FID_MAX_COMPONENTS], other[FID_MAX_COMPONENTS];
    iterate(problem, counts, slope);
    for (size_t j = 0; j < size; j++) {
        step[j] = slope[j] -= counts[j];
        other[j] = dual[j] * counts[j];
    }
    factorise(problem, counts, other, matrix);
    fid_cholesky_solve(matrix, size, step);
    for (size_t j = 0; j < size; j++)
        other[j] = problem->pseudo_count[j] / other[j] - 1 - step[j];
    double primal_share = damping(step, size), dual_share = damping(other, size);
    for (size_t j = 0; j < size; j++) {
        counts[j] *= 1 + primal_share * step[j];
        dual[j] *= 1 + dual_share * other[j];
    }
    return primal_share < 1 ? INFINITY : fid_dot(slope, step, size) / 2;
}

static fid_status_t solve_by_newton(const fid_counting_t *problem, double tolerance,
                                    const fid_work_t *work, double *counts)
{
    fid_arena_t mark = *work->scratch;
    double *matrix = FID_TAKE(work->scratch, double, problem->size * problem->size);
    FID_TRY(fid_work_memory(work));
    double dual[FID_MAX_COMPONENTS];
    for (size_t j = 0; j < problem->size; j++)
        dual[j] = fid_max(problem->pseudo_count[j] / counts[j], 1e-3);
    for (int step = 0; step < MOST_NEWTON_STEPS; step++) {
        FID_TRY(fid_work_time(work));
        if (newton_step(problem, matrix, counts, dual) < tolerance)
            break;
    }
    fid_arena_rewind(work->scratch, &mark);
    /* One iteration more leaves each count with its
     * pseudo-count and its rows' shares. */
    iterate(problem, counts, dual);
    memcpy(counts, dual, problem->size * sizeof *counts);
    return FID_OK;
}

fid_status_t fid_counts_solve(const fid_counting_t *problem, double tolerance,
                              const fid_work_t *work, double *counts)
{
    if (isnan(counts[0])) {
        double even[FID_MAX_COMPONENTS];
        for (size_t j = 0; j < problem->size; j++)
            even[j] = problem->pseudo_count[j] + problem->total / (double)problem->size;
        iterate(problem, even, counts);
    }
    bool is_short = problem->total <= SHORT_TABLE;
    for (int cycle = 0; cycle < (is_short ? MOST_CYCLES : 2); cycle++)
        if (extrapolate(problem, counts) < tolerance && is_short)
            return FID_OK;
    return solve_by_newton(problem, tolerance, work, counts);
}
