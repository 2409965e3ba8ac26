#include "measures.h"

#include <gsl/gsl_pow_int.h>
#include <math.h>

const fid_fields_t measured_fields = FID_BIT(FID_FIELD_P) | FID_BIT(FID_FIELD_CI_LOWER) |
                                     FID_BIT(FID_FIELD_CI_UPPER) | FID_BIT(FID_FIELD_LOWER) |
                                     FID_BIT(FID_FIELD_UPPER) | FID_BIT(FID_FIELD_Q_VALUE) |
                                     FID_BIT(FID_FIELD_MEAN) | FID_BIT(FID_FIELD_SHRUNK);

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

static double coverage(const table_t *table, const double *lower, const double *upper)
{
    double covered = 0;
    for (size_t row = 0; row < table->rows; row++)
        covered += lower[row] <= table->effect[row] && table->effect[row] <= upper[row];
    return covered / (double)table->rows;
}

static double relative_width(const table_t *table, double *const results[FID_FIELD_COUNT])
{
    double sum = 0;
    for (size_t row = 0; row < table->rows; row++)
        sum += (results[FID_FIELD_UPPER][row] - results[FID_FIELD_LOWER][row]) /
               (results[FID_FIELD_CI_UPPER][row] - results[FID_FIELD_CI_LOWER][row]);
    return sum / (double)table->rows;
}

static double squared_error(const table_t *table, const double *guess)
{
    double sum = 0;
    for (size_t row = 0; row < table->rows; row++)
        sum += gsl_pow_2(guess[row] - table->effect[row]);
    return sum / (double)table->rows;
}

static double real_rows(const table_t *table)
{
    double real = 0;
    for (size_t row = 0; row < table->rows; row++)
        real += table->effect[row] != 0;
    return real;
}

static void judge_discoveries(const table_t *table, const double *score, double cut,
                              double *true_discoveries, double *false_share)
{
    double found = 0, real = 0;
    for (size_t row = 0; row < table->rows; row++) {
        found += score[row] <= cut;
        real += score[row] <= cut && table->effect[row] != 0;
    }
    *true_discoveries = real;
    *false_share = (found - real) / fmax(found, 1);
}

void measure_table(const table_t *table, double *const results[FID_FIELD_COUNT],
                   double measures[MEASURE_COUNT])
{
    const double *p = results[FID_FIELD_P];
    measures[COVERAGE] = coverage(table, results[FID_FIELD_LOWER], results[FID_FIELD_UPPER]);
    measures[ORDINARY_COVERAGE] =
        coverage(table, results[FID_FIELD_CI_LOWER], results[FID_FIELD_CI_UPPER]);
    measures[RELATIVE_WIDTH] = relative_width(table, results);
    measures[REAL_ROWS] = real_rows(table);
    judge_discoveries(table, results[FID_FIELD_Q_VALUE], NOMINAL_FDR, &measures[TRUE_DISCOVERIES],
                      &measures[FALSE_SHARE]);
    judge_discoveries(table, p, benjamini_hochberg_cut(p, table->rows),
                      &measures[BH_TRUE_DISCOVERIES], &measures[BH_FALSE_SHARE]);
    measures[SHRUNK_SQUARED_ERROR] = squared_error(table, results[FID_FIELD_SHRUNK]);
    measures[MEAN_SQUARED_ERROR] = squared_error(table, results[FID_FIELD_MEAN]);
    measures[ESTIMATE_SQUARED_ERROR] = squared_error(table, table->estimate);
}
