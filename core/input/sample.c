#include "input/sample.h"

#include "maths/vector.h"

FID_VECTORISED const double *fid_sample_block(const fid_sample_t *sample,
                                              const fid_kernel_t *kernel, size_t first,
                                              size_t count, double *position, double *spare)
{
    const fid_kernel_t local = *kernel; /* tells the compiler that `position` cannot change it */
    for (size_t i = 0; i < count; i++)
        position[i] = fid_kernel_position(&local, sample->position[first + i]);
    return fid_column_block(sample->df, first, count, 1, spare);
}

/* Widens [low, high] to the values in the rows whose position is not NaN. */
FID_VECTORISED static void widen(const double *values, const double *position, size_t count,
                                 double *low, double *high)
{
    double lowest = *low, highest = *high;
#pragma omp simd reduction(min : lowest) reduction(max : highest)
    for (size_t i = 0; i < count; i++) {
        double value = values[i];
        lowest = fid_min(lowest, isnan(position[i]) ? INFINITY : value);
        highest = fid_max(highest, isnan(position[i]) ? -INFINITY : value);
    }
    *low = lowest;
    *high = highest;
}

FID_VECTORISED static void tally(fid_sample_t *sample, const double *position, const double *weight,
                                 size_t count)
{
    double used = 0, total = 0;
#pragma omp simd reduction(+ : used, total)
    for (size_t i = 0; i < count; i++) {
        double value = weight[i];
        used += isnan(position[i]) ? 0 : 1;
        total += isnan(position[i]) ? 0 : value;
    }
    sample->used += (size_t)used;
    sample->total += total;
}

void fid_sample_measure(fid_sample_t *sample, const fid_kernel_t *kernel)
{
    fid_span_t span = {INFINITY, -INFINITY, INFINITY, -INFINITY, 0};
    sample->used = 0;
    sample->total = 0;
    for (size_t first = 0; first < sample->rows; first += FID_BLOCK) {
        size_t count = fid_min_size(FID_BLOCK, sample->rows - first);
        double position[FID_BLOCK], spare[FID_BLOCK];
        const double *df = fid_sample_block(sample, kernel, first, count, position, spare);
        widen(position, position, count, &span.low, &span.high);
        widen(df, position, count, &span.df_low, &span.df_high);
        tally(sample, position, fid_column_block(sample->weight, first, count, 1, spare), count);
    }
    span.uses = sample->used;
    sample->span = span;
}

double fid_sample_null_value(const fid_sample_t *sample)
{
    size_t row = 0;
    while (row + 1 < sample->rows && isnan(sample->z[row]))
        row++;
    return fid_column_at(sample->null_value, row, 0);
}
