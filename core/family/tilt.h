/* The t and chi-square families are their null's density times a tilt:
 *
 *     g(x; location) = g(x; 0) exp(-location^2 / 2 + H(a)),   a = location * slope(x),
 *
 * where H depends only on the df. What is costly about a df or a row is then done once for all the
 * locations, and H goes over arrays of a, by whichever formula suits each stretch of it. */
#ifndef FID_TILT_H
#define FID_TILT_H

#include "family/family.h"

enum { FID_TILT_PIECES = 5, FID_TILT_TERMS = 200 };

/* What a family works out once for a df. */
typedef struct {
    double df;
    double starts[FID_TILT_PIECES]; /* of each piece but the first; rising */
    double constants[4];
    size_t terms; /* of a power series, that are known so far; starts at 0 */
    double series[FID_TILT_TERMS];
} fid_tilt_t;

/* Replaces at most FID_BLOCK values of a by H(a). */
typedef void fid_tilt_piece_t(fid_tilt_t *tilt, double *values, size_t count);

typedef struct {
    void (*prepare)(fid_tilt_t *tilt);
    double (*log_null)(const fid_tilt_t *tilt, double position, double *slope);
    fid_tilt_piece_t *pieces[FID_TILT_PIECES];
} fid_tilted_t;

void fid_tilted_log_densities(const fid_tilted_t *family, fid_list_t locations,
                              const double *position, const double *df, size_t count, double *out,
                              size_t stride);

/* Replaces each value by the log of the series' first `terms` there. */
void fid_tilt_log_series(const fid_tilt_t *tilt, size_t terms, double *values, size_t count);

#endif
