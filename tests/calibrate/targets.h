/* What the defaults must achieve, and the table sizes at which they are tried. */
#ifndef CALIBRATE_TARGETS_H
#define CALIBRATE_TARGETS_H

#include "cell.h"

enum { DEFAULT_SEED = 1 };

/* A target is missed when the result is this many standard errors on the wrong side of it. */
#define NOISE_ALLOWED 3.0

extern const table_size_t calibration_sizes[SIZE_COUNT], summary_sizes[SIZE_COUNT];

/* In rising order of gravity. */
typedef enum { NO_TARGET, MET, WITHIN_NOISE, MISSED, VERDICT_COUNT } verdict_t;

/* The bound on the measure's mean in this design, or NaN if there is none. */
double target_of(design_t design, measure_t measure);

verdict_t verdict_of(const cell_t *cell, measure_t measure);

#endif
