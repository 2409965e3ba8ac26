/* A table reduced to a few hundred weighted rows with nearly the same likelihood. */
#ifndef FID_BINS_H
#define FID_BINS_H

#include "prior/estimates.h"

typedef struct {
    size_t count;
    fid_row_t *rows;
    double *weight;
    double total;
} fid_bins_t;

/* The most that a bin spans in log se. That loses 3% of the rows' summed precision, which a prior
 * does not feel and a pooled mean does. */
#define FID_SE_BIN 0.45
#define FID_NARROW_SE_BIN 0.06

/* In scratch memory. A short table is kept as it is. */
FID_MUST_USE fid_status_t fid_bins_make(const fid_estimates_t *estimates, double log_typical,
                                        const fid_extent_t *extent, double se_bin,
                                        const fid_work_t *work, fid_bins_t *bins);

/* Room for `most` rows, with none in it yet. */
FID_MUST_USE fid_status_t fid_bins_init(fid_bins_t *bins, size_t most, const fid_work_t *work);

static inline void fid_bins_add(fid_bins_t *bins, fid_row_t row, double weight)
{
    bins->rows[bins->count] = row;
    bins->weight[bins->count++] = weight;
    bins->total += weight;
}

#endif
