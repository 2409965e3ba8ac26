/* How a table's `total`, `effects` and `plan` compare with the truth. */
#ifndef CALIBRATE_SUMMARIES_H
#define CALIBRATE_SUMMARIES_H

#include "measures.h"

#define PLANNED_SE 0.5

typedef struct {
    double mean, sd, share_positive;
    double power, wrong_sign, exaggeration, expected_gain; /* of a test with PLANNED_SE */
} truth_t;

/* From far more effects than a table of `rows` has, each put to a simulated test. */
truth_t truth_of(population_id_t id, size_t rows, const gsl_rng *random);

void measure_summaries(const table_t *table, const double *selected, const truth_t *truth,
                       const fid_value_t *findings, tally_t tallies[MEASURE_COUNT]);

#endif
