/* A family is the density of a row's statistic when the effect is at some location.
 *
 * Each family names a `position`: a rising function of its statistic in which its densities are
 * smooth and about one unit wide. Bins, tables and integrals all work in positions. */
#ifndef FID_FAMILY_H
#define FID_FAMILY_H

#include "support/work.h"

/* Farther out, squares of positions no longer keep the differences between locations. */
#define FID_MAX_POSITION 1e6

typedef double fid_family_map_t(double value, double df);

typedef struct {
    const char *axis, *folded_axis;
    bool has_df;
    bool has_sign; /* if so, density(-position; location) = density(position; -location) */

    /* Of the position, for at most FID_BLOCK rows: a column for each location, `stride` apart.
     * Location 0 is the null. */
    void (*log_densities)(fid_list_t locations, const double *position, const double *df,
                          size_t count, double *out, size_t stride);
    fid_family_map_t *position;         /* of a statistic */
    fid_family_map_t *statistic;        /* of a position */
    fid_family_map_t *log_stretch;      /* log(d statistic / d position), at a position */
    fid_family_map_t *z;                /* the normal score of a statistic under the null */
    fid_family_map_t *typical_position; /* roughly where a location puts its rows */
    fid_family_map_t *typical_location; /* the reverse */
} fid_family_t;

extern const fid_family_t fid_family_normal, fid_family_t_noncentral, fid_family_chi_square;

#endif
