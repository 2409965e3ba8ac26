#include "targets.h"

#include <gsl/gsl_pow_int.h>

#define LEAST_COVERAGE 0.94
#define MOST_FDR 0.11
#define NEAR_ASHR 1.05

/* Normal components overrate the far tail of a t on few df, so in a long table only the floor on
 * q-values holds the FDR: at twice the nominal rate times the share of nulls. */
#define KNOWN_MISS_FDR (2 * NOMINAL_FDR * (1 - populations[SPARSE_ON_4_DF].real_share))

enum { RMSE_ROWS = 1000, KNOWN_MISS_ROWS = 30000 };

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

static bool is_known_miss(design_t design, measure_t measure)
{
    return design.population == SPARSE_ON_4_DF && design.rows == KNOWN_MISS_ROWS &&
           measure == FALSE_SHARE;
}

/* A mean of NaN, from a NaN result or from every table being refused, is a miss. */
verdict_t verdict_of(const cell_t *cell, measure_t measure)
{
    double target = target_of(cell->design, measure);
    if (isnan(target))
        return NO_TARGET;
    double mean = average_mean(cell->of[measure]);
    double noise = NOISE_ALLOWED * average_se(cell->of[measure]);
    double shortfall = (mean - target) * (measure == COVERAGE ? -1 : 1);
    if (shortfall <= 0)
        return MET;
    if (shortfall <= noise)
        return WITHIN_NOISE;
    bool as_known = is_known_miss(cell->design, measure) && mean <= KNOWN_MISS_FDR + noise;
    return as_known ? KNOWN_MISS : MISSED;
}
