#include "prior/estimates.h"

#include "maths/scalar.h"
#include "maths/vector.h"

/* On more df than this, a t's 97.5% point is within 0.0025 of the normal's. */
#define NORMAL_DF 1000.0

/* NaN where the row is left out or has no se. */
static void load_log_se(const fid_estimates_t *estimates, size_t first, size_t count, double *out)
{
    const double *se = fid_column_block(estimates->se, first, count, 1, out);
    for (size_t i = 0; i < count; i++)
        out[i] = isnan(estimates->z[first + i]) ? NAN : se[i];
    fid_log_each(out, count);
}

FID_VECTORISED double fid_estimates_log_typical(const fid_estimates_t *estimates)
{
    double sum = 0, total = 0;
    for (size_t first = 0; first < estimates->rows; first += FID_BLOCK) {
        size_t count = fid_min_size(FID_BLOCK, estimates->rows - first);
        double log_se[FID_BLOCK], spare[FID_BLOCK];
        const double *weight = fid_column_block(estimates->weight, first, count, 1, spare);
        load_log_se(estimates, first, count, log_se);
#pragma omp simd reduction(+ : sum, total)
        for (size_t i = 0; i < count; i++) {
            double term = weight[i] * log_se[i];
            sum += isnan(term) ? 0 : term;
            total += isnan(term) ? 0 : weight[i];
        }
    }
    return total > 0 ? sum / total : 0;
}

FID_VECTORISED void fid_estimates_load(const fid_estimates_t *estimates, double log_typical,
                                       size_t first, size_t count, fid_row_block_t *block)
{
    const fid_estimates_t from = *estimates;
    double spare[2][FID_BLOCK];
    const double *df = fid_column_block(from.df, first, count, INFINITY, spare[0]);
    const double *weight = fid_column_block(from.weight, first, count, 1, spare[1]);
    load_log_se(&from, first, count, block->log_se);
    for (size_t i = 0; i < count; i++) {
        block->t[i] = fid_clamp(from.z[first + i], -FID_MAX_T, FID_MAX_T);
        block->log_se[i] = fid_or(block->log_se[i] - log_typical, 0);
        block->df[i] = df[i] <= NORMAL_DF ? df[i] : INFINITY;
        block->weight[i] = weight[i];
    }
    if (!from.df.values)
        return;

    /* With df, z is only the normal score of t. */
    const double *estimate = fid_column_block(from.estimate, first, count, NAN, spare[0]);
    const double *se = fid_column_block(from.se, first, count, 1, spare[1]);
    for (size_t i = 0; i < count; i++) {
        double t = ((estimate[i] - from.null_value) / se[i] - from.null_mean) / from.null_sd;
        block->t[i] = isnan(t + block->t[i]) ? block->t[i] : fid_clamp(t, -FID_MAX_T, FID_MAX_T);
    }
}

fid_extent_t fid_estimates_extent(const fid_estimates_t *estimates, double log_typical)
{
    fid_row_t low = {INFINITY, INFINITY, INFINITY}, high = {-INFINITY, -INFINITY, 0};
    fid_extent_t extent = {0};
    for (size_t first = 0; first < estimates->rows; first += FID_BLOCK) {
        size_t count = fid_min_size(FID_BLOCK, estimates->rows - first);
        fid_row_block_t block;
        fid_estimates_load(estimates, log_typical, first, count, &block);
        for (size_t i = 0; i < count; i++) {
            if (isnan(block.t[i]))
                continue;
            low = (fid_row_t){fid_min(low.t, block.t[i]), fid_min(low.log_se, block.log_se[i]),
                              fid_min(low.df, block.df[i])};
            high = (fid_row_t){fid_max(high.t, block.t[i]), fid_max(high.log_se, block.log_se[i]),
                               fid_max(high.df, block.df[i])};
            extent.used++;
            extent.total += block.weight[i];
        }
    }
    extent.low = low;
    extent.high = high;
    return extent;
}

double fid_estimates_effect(const fid_estimates_t *estimates, size_t row, double t, double value)
{
    double se = fid_column_at(estimates->se, row, 1);
    if (fabs(t) < FID_MAX_T)
        return estimates->null_value + se * (estimates->null_sd * value);
    return fid_column_at(estimates->estimate, row, NAN) +
           se * (estimates->null_sd * (value - t) - estimates->null_mean);
}
