/* How one table's results compare with its true effects. */
#ifndef CALIBRATE_MEASURES_H
#define CALIBRATE_MEASURES_H

#include "average.h"
#include "fiducia.h"
#include "populations.h"

#define NOMINAL_FDR 0.10
#define THRESHOLD 1.0

/* A winner is a row with p < 0.05. */
typedef enum {
    COVERAGE,
    ORDINARY_COVERAGE,
    WINNER_COVERAGE,
    RELATIVE_WIDTH,
    INTERVAL_SCORE, /* over the ordinary interval's width */
    SQUARED_ERROR,  /* of shrunk */
    WINNER_BIAS,    /* of shrunk, away from 0 */
    ABOVE_EXCESS,   /* prob_above less the truth, among upward winners */
    SIGN_EXCESS,    /* wrong or no signs less lfsr, among winners */
    FALSE_SHARE,    /* of the discoveries; 0 if there are none */
    BH_FALSE_SHARE,
    POWER,
    BH_POWER,
    TOTAL_COVERAGE,
    MEAN_COVERAGE, /* of the population's effects, as are the next two */
    SD_COVERAGE,
    SHARE_COVERAGE,
    PLAN_POWER_ERROR, /* less what simulated tests give, as are the next two */
    PLAN_SIGN_ERROR,
    PLAN_GAIN_ERROR,
    PLAN_EXAGGERATION_RATIO,
    MEASURE_COUNT
} measure_t;

/* The fields that `measure_table` reads. */
extern const fid_fields_t measured_fields;

/* Benjamini and Hochberg (1995) at NOMINAL_FDR reject each p up to this; -1 if they reject none. */
double benjamini_hochberg_cut(const double *p, size_t rows);

void measure_table(const table_t *table, double *const results[FID_FIELD_COUNT],
                   tally_t tallies[MEASURE_COUNT]);

#endif
