#include "targets.h"

#include <gsl/gsl_pow_int.h>

#define LEAST_COVERAGE 0.94
#define MOST_FDR 0.11
#define NEAR_ASHR 1.05

enum { RMSE_ROWS = 1000 };

const table_size_t calibration_sizes[SIZE_COUNT] = {{1, 20000}, {3, 20000},   {8, 10000},
                                                    {50, 4000}, {1000, 1000}, {30000, 200}};

/* The RMSE of ashr's posterior mean, to be beaten where its unimodal prior is wrong and nearly
 * matched elsewhere. */
static const double most_rmse[POPULATION_COUNT] = {
    [SHIFTED] = 0.74,
    [SPARSE_NORMAL] = 0.56 * NEAR_ASHR,
    [HEAVY_TAILED] = 0.35 * NEAR_ASHR,
    [ALL_LARGE] = 0.90 * NEAR_ASHR,
};

double target_of(design_t design, measure_t measure)
{
    population_id_t id = design.population;
    switch (measure) {
    case COVERAGE:
        return id <= FAINT_NORMAL ? LEAST_COVERAGE : NAN;
    case FALSE_SHARE:
        return populations[id].noise != SHARED_CONTROL ? MOST_FDR : NAN;
    case SHRUNK_SQUARED_ERROR:
        return design.rows == RMSE_ROWS && most_rmse[id] > 0 ? gsl_pow_2(most_rmse[id]) : NAN;
    default:
        return NAN;
    }
}

/* A mean of NaN, from a NaN result or from every table being refused, is a miss. */
verdict_t verdict_of(const cell_t *cell, measure_t measure)
{
    double target = target_of(cell->design, measure);
    if (isnan(target))
        return NO_TARGET;
    double shortfall = (average_mean(cell->of[measure]) - target) * (measure == COVERAGE ? -1 : 1);
    if (shortfall <= 0)
        return MET;
    return shortfall <= NOISE_ALLOWED * average_se(cell->of[measure]) ? WITHIN_NOISE : MISSED;
}
