#include "measures.h"

#include <gsl/gsl_pow_int.h>

#define FIELD(name) FID_BIT(FID_FIELD_##name)
#define ALPHA 0.05

const fid_fields_t measured_fields = FIELD(P) | FIELD(CI_LOWER) | FIELD(CI_UPPER) | FIELD(LOWER) |
                                     FIELD(UPPER) | FIELD(Q_VALUE) | FIELD(SHRUNK) |
                                     FIELD(PROB_ABOVE) | FIELD(LFSR);

/* Lowering the cut to what the rows below it allow ends at the step-up rule's cut, with no sort. */
double benjamini_hochberg_cut(const double *p, size_t rows)
{
    for (size_t rejected = rows; rejected > 0;) {
        double cut = NOMINAL_FDR * (double)rejected / (double)rows;
        size_t below = 0;
        for (size_t row = 0; row < rows; row++)
            below += p[row] <= cut;
        if (below == rejected)
            return cut;
        rejected = below;
    }
    return -1;
}

/* Gneiting and Raftery (2007), eq. 43. Less is better. */
static double interval_score(double lower, double upper, double effect)
{
    return upper - lower + 2 / ALPHA * (fmax(lower - effect, 0) + fmax(effect - upper, 0));
}

static void measure_row(const double of[FID_FIELD_COUNT], double estimate, double effect,
                        tally_t tallies[MEASURE_COUNT])
{
    double lower = of[FID_FIELD_LOWER], upper = of[FID_FIELD_UPPER], shrunk = of[FID_FIELD_SHRUNK];
    double ordinary = of[FID_FIELD_CI_UPPER] - of[FID_FIELD_CI_LOWER];
    bool covered = lower <= effect && effect <= upper;
    tally_add(&tallies[COVERAGE], covered);
    tally_add(&tallies[ORDINARY_COVERAGE],
              of[FID_FIELD_CI_LOWER] <= effect && effect <= of[FID_FIELD_CI_UPPER]);
    tally_add(&tallies[RELATIVE_WIDTH], (upper - lower) / ordinary);
    tally_add(&tallies[INTERVAL_SCORE], interval_score(lower, upper, effect) / ordinary);
    tally_add(&tallies[SQUARED_ERROR], gsl_pow_2(shrunk - effect));
    if (of[FID_FIELD_P] < ALPHA) {
        tally_add(&tallies[WINNER_COVERAGE], covered);
        tally_add(&tallies[WINNER_BIAS], copysign(1, estimate) * (shrunk - effect));
        tally_add(&tallies[SIGN_EXCESS], (shrunk * effect <= 0) - of[FID_FIELD_LFSR]);
    }
    if (of[FID_FIELD_P] < ALPHA && estimate > 0)
        tally_add(&tallies[ABOVE_EXCESS], of[FID_FIELD_PROB_ABOVE] - (effect > THRESHOLD));
}

static void judge_discoveries(const table_t *table, const double *score, double cut, tally_t *power,
                              tally_t *false_share)
{
    double found = 0;
    for (size_t row = 0; row < table->rows; row++) {
        found += score[row] <= cut;
        if (table->effect[row] != 0)
            tally_add(power, score[row] <= cut);
    }
    tally_add(false_share, (found - power->sum) / fmax(found, 1));
}

void measure_table(const table_t *table, double *const results[FID_FIELD_COUNT],
                   tally_t tallies[MEASURE_COUNT])
{
    for (size_t row = 0; row < table->rows; row++) {
        double of[FID_FIELD_COUNT];
        for (size_t field = 0; field < FID_FIELD_COUNT; field++)
            of[field] = results[field][row];
        measure_row(of, table->estimate[row], table->effect[row], tallies);
    }
    const double *p = results[FID_FIELD_P];
    judge_discoveries(table, results[FID_FIELD_Q_VALUE], NOMINAL_FDR, &tallies[POWER],
                      &tallies[FALSE_SHARE]);
    judge_discoveries(table, p, benjamini_hochberg_cut(p, table->rows), &tallies[BH_POWER],
                      &tallies[BH_FALSE_SHARE]);
}
