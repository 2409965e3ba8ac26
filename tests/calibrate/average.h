/* A mean over tables. Rows of one table share a fit, so only tables are independent. */
#ifndef CALIBRATE_AVERAGE_H
#define CALIBRATE_AVERAGE_H

#include <math.h>

typedef struct {
    double count, sum, squares;
} average_t;

static inline void average_add(average_t *average, double value)
{
    average->count++;
    average->sum += value;
    average->squares += value * value;
}

static inline double average_mean(average_t average)
{
    return average.sum / average.count;
}

static inline double average_se(average_t average)
{
    double spread = fmax(average.squares - average.sum * average_mean(average), 0);
    return sqrt(spread / (average.count - 1) / average.count);
}

#endif
