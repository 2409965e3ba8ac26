#include "targets.h"

#include <gsl/gsl_pow_int.h>

#define MOST_FDR 0.11
#define NEAR_ASHR 1.05

enum { LONG_TABLE = 1000 };

const table_size_t calibration_sizes[SIZE_COUNT] = {
    {1, 4000}, {8, 2000}, {50, 600}, {1000, 100}, {10000, 30}};
const table_size_t summary_sizes[SIZE_COUNT] = {
    {3, 400}, {8, 400}, {50, 400}, {300, 200}, {3000, 100}};

/* The RMSE of ashr's posterior mean at 1,000 rows, to be beaten where its unimodal prior is wrong
 * and nearly matched elsewhere. */
static const double most_rmse[POPULATION_COUNT] = {
    [SHIFTED] = 0.74,
    [SPARSE_NORMAL] = 0.56 * NEAR_ASHR,
    [HEAVY_TAILED] = 0.35 * NEAR_ASHR,
    [ALL_LARGE] = 0.90 * NEAR_ASHR,
};

static double target_of_defaults(design_t design, measure_t measure)
{
    population_id_t id = design.population;
    bool is_shared = populations[id].noise == SHARED_CONTROL;
    switch (measure) {
    case COVERAGE:
        return is_shared ? 0.87 : 0.94;
    case WINNER_COVERAGE:
        return design.rows >= LONG_TABLE && !is_shared ? 0.90 : NAN;
    case ABOVE_EXCESS:
        return design.rows >= LONG_TABLE && !is_shared ? 0.15 : NAN;
    case SIGN_EXCESS:
        return design.rows >= LONG_TABLE && !is_shared ? 0.10 : NAN;
    case FALSE_SHARE:
        return MOST_FDR;
    case SQUARED_ERROR:
        return design.rows == LONG_TABLE && most_rmse[id] > 0 ? gsl_pow_2(most_rmse[id]) : NAN;
    default:
        return NAN;
    }
}

double target_of(design_t design, measure_t measure)
{
    noise_t noise = populations[design.population].noise;
    /* Elsewhere a summary's limits can fall short; docs/calibration.md says by how much. */
    bool is_plain = (noise == UNIT_SE || noise == LOG_NORMAL_SE) && design.rows >= 8;
    if (design.answers || design.request == PROPAGATED)
        return NAN;
    if (design.request == DEFAULTS)
        return design.filter == UNFILTERED ? target_of_defaults(design, measure) : NAN;
    if (design.request == WITH_P_MAX || design.request == WITH_N_TESTS)
        return measure == COVERAGE ? 0.90 : measure == FALSE_SHARE ? MOST_FDR : NAN;
    return is_plain && (measure == TOTAL_COVERAGE || measure == MEAN_COVERAGE) ? 0.90 : NAN;
}

/* A mean of NaN, from a NaN result or from every table being refused, is a miss. */
verdict_t verdict_of(const cell_t *cell, measure_t measure)
{
    double target = target_of(cell->design, measure);
    bool any_answered = notices_of(&cell->notices, REFUSED) < cell->design.tables;
    if (isnan(target) || (cell->of[measure].count == 0 && any_answered))
        return NO_TARGET;
    bool is_floor = measure == COVERAGE || measure == WINNER_COVERAGE ||
                    measure == TOTAL_COVERAGE || measure == MEAN_COVERAGE;
    double shortfall = (average_mean(cell->of[measure]) - target) * (is_floor ? -1 : 1);
    return shortfall <= 0                                               ? MET
           : shortfall <= NOISE_ALLOWED * average_se(cell->of[measure]) ? WITHIN_NOISE
                                                                        : MISSED;
}
