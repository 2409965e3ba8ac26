/* The number of rows with a real effect. Given pi0 the rows are independent, so it is a sum of
 * Bernoulli variables; but they all share one pi0, so its distribution is the mixture of those sums
 * over K, which is far wider than the rows' own null masses suggest. */
#include "summary/summary.h"

#include "maths/normal.h"
#include "score/matrix.h"

/* Up to this many rows the sum's distribution is exact; beyond, it is taken as normal. */
enum { EXACT_ROWS = 64 };

typedef struct {
    fid_quadrature_t quadrature;
    double *mean, *variance; /* for each mixing */
    size_t exact_rows;       /* 0 for a long table */
    double exact[EXACT_ROWS + 1];
} tally_t;

static void add_exact(tally_t *tally, double mass, const double *lfdr, const fid_points_t *points)
{
    double chance[EXACT_ROWS + 2] = {0, 1}; /* of each count, from -1 */
    size_t rows = 0;
    for (size_t i = 0; i < points->count; i++)
        for (size_t copy = 0; copy < (size_t)points->weight[i]; copy++)
            for (size_t count = ++rows + 1; count > 0; count--)
                chance[count] = lfdr[i] * chance[count] + (1 - lfdr[i]) * chance[count - 1];
    fid_add_scaled(tally->exact, mass, chance + 1, rows + 1);
}

static void add_points(tally_t *tally, const fid_mixture_t *mixture, const fid_host_t *host)
{
    const fid_points_t *points = &mixture->points;
    fid_matrix_t matrix;
    for (size_t first = 0; first < points->count && !fid_host_cancelled(host);
         first += FID_MATRIX_ROWS) {
        size_t rows = fid_matrix_load(&matrix, &mixture->basis, points->position + first,
                                      points->df + first, points->count - first);
        for (size_t a = 0; a < tally->quadrature.count; a++) {
            double lfdr[FID_MATRIX_ROWS], mean = 0, variance = 0;
            fid_matrix_lfdr(&matrix, &tally->quadrature.mixings[a], lfdr);
#pragma omp simd reduction(+ : mean, variance)
            for (size_t i = 0; i < rows; i++) {
                mean += points->weight[first + i] * (1 - lfdr[i]);
                variance += points->weight[first + i] * (1 - lfdr[i]) * lfdr[i];
            }
            tally->mean[a] += mean;
            tally->variance[a] += variance;
            if (tally->exact_rows > 0)
                add_exact(tally, tally->quadrature.mixings[a].mass, lfdr, points);
        }
    }
}

/* The probability of at most `count` real effects. */
static double at_most(const tally_t *tally, double count)
{
    double sum = 0;
    for (size_t k = 0; tally->exact_rows > 0 && k <= (size_t)count; k++)
        sum += tally->exact[k];
    for (size_t a = 0; tally->exact_rows == 0 && a < tally->quadrature.count; a++)
        sum += tally->quadrature.mixings[a].mass *
               fid_normal_above((tally->mean[a] - count - 0.5) /
                                sqrt(fid_max(tally->variance[a], 1e-12)));
    return sum;
}

static double quantile(const tally_t *tally, double probability, double rows)
{
    double low = -1, high = rows;
    while (high - low > 1) {
        double middle = floor((low + high) / 2);
        *(at_most(tally, middle) >= probability ? &high : &low) = middle;
    }
    return high;
}

fid_status_t fid_summarise_real_effects(const fid_study_t *study, fid_branch_t findings)
{
    const fid_mixture_t *mixture = study->mixture;
    const fid_work_t *work = study->work;
    double rows = mixture->points.total, level = study->plan->choices.level;
    tally_t tally = {.exact_rows = rows <= EXACT_ROWS ? (size_t)rows : 0};
    FID_TRY(fid_confidence_quadrature(&mixture->fit, work, &tally.quadrature));
    tally.mean = FID_ZEROED(work->scratch, double, tally.quadrature.count);
    tally.variance = FID_ZEROED(work->scratch, double, tally.quadrature.count);
    FID_TRY(fid_work_memory(work));
    add_points(&tally, mixture, work->host);
    FID_TRY(fid_work_time(work));
    fid_estimate_t count = {0, quantile(&tally, (1 - level) / 2, rows),
                            quantile(&tally, (1 + level) / 2, rows)};
    for (size_t a = 0; a < tally.quadrature.count; a++)
        count.estimate += tally.quadrature.mixings[a].mass * tally.mean[a];
    count.estimate = fid_clamp(count.estimate, 0, rows);
    fid_put_estimate(findings, "real_effects", count);
    return FID_OK;
}
