/* A smooth function of (x, df), tabulated when that is less work than calling it for every row. */
#ifndef FID_SURFACE_H
#define FID_SURFACE_H

#include "support/work.h"

/* Works out at most FID_BLOCK values. It must accept x a little outside the span. */
typedef void fid_smooth_t(const void *context, const double *x, const double *df, size_t count,
                          double *out);

typedef struct {
    double low, high, df_low, df_high;
    size_t uses; /* about how many values will be asked for */
} fid_span_t;

typedef struct {
    /* The caller sets these four. */
    fid_smooth_t *exact;
    const void *context;
    double step, log_df_step;

    double *values; /* [layer][knot]; NULL if there is no table */
    size_t knots, layers;
    double first_knot, first_layer; /* in steps from 0 */
    double df;                      /* of the only layer */
} fid_surface_t;

FID_MUST_USE fid_status_t fid_surface_tabulate(fid_surface_t *surface, fid_span_t span,
                                               fid_arena_t *arena, const fid_host_t *host);

/* At most FID_BLOCK values; `out` is apart from `x`. NaN gives NaN. Values outside the span are
 * worked out exactly. */
void fid_surface_block(const fid_surface_t *surface, const double *x, const double *df,
                       size_t count, double *out);

#endif
