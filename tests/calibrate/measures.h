/* How one table's results compare with its true effects. */
#ifndef CALIBRATE_MEASURES_H
#define CALIBRATE_MEASURES_H

#include "fiducia.h"
#include "populations.h"

#define NOMINAL_FDR 0.10

typedef enum {
    COVERAGE,
    ORDINARY_COVERAGE,
    RELATIVE_WIDTH,
    FALSE_SHARE, /* of the discoveries; 0 if there are none */
    BH_FALSE_SHARE,
    REAL_ROWS,
    TRUE_DISCOVERIES,
    BH_TRUE_DISCOVERIES,
    SHRUNK_SQUARED_ERROR,
    MEAN_SQUARED_ERROR,
    ESTIMATE_SQUARED_ERROR,
    MEASURE_COUNT
} measure_t;

/* The fields that `measure_table` reads. */
extern const fid_fields_t measured_fields;

/* Benjamini and Hochberg (1995) at NOMINAL_FDR reject each p up to this; -1 if they reject none. */
double benjamini_hochberg_cut(const double *p, size_t rows);

void measure_table(const table_t *table, double *const results[FID_FIELD_COUNT],
                   double measures[MEASURE_COUNT]);

#endif
