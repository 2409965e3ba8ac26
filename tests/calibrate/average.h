/* A ratio of two sums over tables. Rows of one table share a fit, so only tables are independent.
 */
#ifndef CALIBRATE_AVERAGE_H
#define CALIBRATE_AVERAGE_H

#include <math.h>

/* One table's part: a sum, and how many rows it is over. */
typedef struct {
    double sum, count;
} tally_t;

typedef struct {
    double tables, sum, count;
    double sum_squares, count_squares, products;
} average_t;

static inline void tally_add(tally_t *tally, double value)
{
    tally->sum += value;
    tally->count++;
}

static inline void average_add(average_t *average, tally_t tally)
{
    average->tables += tally.count > 0;
    average->sum += tally.sum;
    average->count += tally.count;
    average->sum_squares += tally.sum * tally.sum;
    average->count_squares += tally.count * tally.count;
    average->products += tally.sum * tally.count;
}

static inline double average_mean(average_t average)
{
    return average.sum / average.count;
}

/* Infinite until two tables have a part. */
static inline double average_se(average_t average)
{
    double mean = average_mean(average);
    double spread =
        average.sum_squares - 2 * mean * average.products + mean * mean * average.count_squares;
    return average.tables < 2
               ? INFINITY
               : sqrt(fmax(spread, 0) * average.tables / (average.tables - 1)) / average.count;
}

#endif
