/* Cubic interpolation through four knots, in x and in log df. Knots lie at whole multiples of the
 * step, so a value does not depend on which other rows came with it. */
#include "maths/surface.h"

#include "maths/scalar.h"
#include "maths/vector.h"

#include <string.h>

/* A table that would not fit the cache is slower than it looks, and its index must fit an int. */
enum { MAX_KNOTS = 1 << 20, PARALLEL_KNOTS = 1536 };

typedef struct {
    const fid_surface_t *surface;
    const fid_host_t *host;
} tabulation_t;

static void fill_block(void *argument, size_t block)
{
    const tabulation_t *tabulation = argument;
    const fid_surface_t *surface = tabulation->surface;
    if (fid_host_cancelled(tabulation->host))
        return;
    size_t first = block * FID_BLOCK;
    size_t count = fid_min_size(FID_BLOCK, surface->knots * surface->layers - first);
    double x[FID_BLOCK], df[FID_BLOCK];
    size_t layer = first / surface->knots, knot = first % surface->knots;
    for (size_t i = 0; i < count; i++, knot++) {
        if (knot == surface->knots) {
            knot = 0;
            layer++;
        }
        x[i] = (surface->first_knot + (double)knot) * surface->step;
        df[i] = surface->layers > 1
                    ? exp((surface->first_layer + (double)layer) * surface->log_df_step)
                    : surface->df;
    }
    surface->exact(surface->context, x, df, count, surface->values + first);
}

/* How many knots cover [low, high], with one more below and two above for the cubic. */
static double cover(double low, double high, double step, double *first)
{
    *first = floor(low / step) - 1;
    return floor(high / step) + 3 - *first;
}

fid_status_t fid_surface_tabulate(fid_surface_t *surface, fid_span_t span, fid_arena_t *arena,
                                  const fid_host_t *host)
{
    surface->values = NULL;
    surface->df = span.df_low;
    double knots = cover(span.low, span.high, surface->step, &surface->first_knot), layers = 1;
    if (span.df_low < span.df_high)
        layers =
            cover(log(span.df_low), log(span.df_high), surface->log_df_step, &surface->first_layer);
    if (!(knots >= 4 && knots * layers < fid_min((double)span.uses, MAX_KNOTS)))
        return FID_OK;
    surface->knots = (size_t)knots;
    surface->layers = (size_t)layers;
    size_t count = surface->knots * surface->layers;
    surface->values = FID_TAKE(arena, double, count);
    if (!surface->values)
        return FID_NO_MEMORY;
    fid_host_parallel(count >= PARALLEL_KNOTS ? host : NULL, (count + FID_BLOCK - 1) / FID_BLOCK,
                      fill_block, &(tabulation_t){surface, host});
    return fid_host_cancelled(host) ? FID_CANCELLED : FID_OK;
}

/* Through (-1, a), (0, b), (1, c) and (2, d). Exact at t = 0, and for a constant. */
static inline double cubic(double a, double b, double c, double d, double t)
{
    double bend_b = (a - b) + (c - b), bend_c = (b - c) + (d - c);
    return b + t * ((c - b) + (t - 1) * (1.0 / 6) * ((2 - t) * bend_b + (1 + t) * bend_c));
}

static inline double along(const double *values, int at, double t)
{
    return cubic(values[at - 1], values[at], values[at + 1], values[at + 2], t);
}

/* Replaces a coordinate by its fraction of a cell, which is NaN outside the table. */
FID_VECTORISED static void locate(double *coordinate, size_t count, double step, double first,
                                  size_t knots, int *cell)
{
    double last = first + (double)knots - 3;
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        double steps = coordinate[i] / step, below = floor(steps);
        bool inside = (below > first) & (below <= last);
        cell[i] = (int)(inside ? below - first : 1);
        coordinate[i] = inside ? steps - below : NAN;
    }
}

FID_VECTORISED static void interpolate(const fid_surface_t *surface, const double *x,
                                       const double *df, size_t count, double *restrict out)
{
    const double *restrict values = surface->values;
    double t[FID_BLOCK], u[FID_BLOCK];
    int knot[FID_BLOCK], layer[FID_BLOCK], stride = (int)surface->knots;
    memcpy(t, x, count * sizeof *t);
    locate(t, count, surface->step, surface->first_knot, surface->knots, knot);
    if (surface->layers == 1) {
        for (size_t i = 0; i < count; i++)
            out[i] = along(values, knot[i], t[i]);
        return;
    }
    memcpy(u, df, count * sizeof *u);
    fid_log_each(u, count);
    locate(u, count, surface->log_df_step, surface->first_layer, surface->layers, layer);
    for (size_t i = 0; i < count; i++) {
        int at = layer[i] * stride + knot[i];
        out[i] =
            cubic(along(values, at - stride, t[i]), along(values, at, t[i]),
                  along(values, at + stride, t[i]), along(values, at + 2 * stride, t[i]), u[i]);
    }
}

void fid_surface_block(const fid_surface_t *surface, const double *x, const double *df,
                       size_t count, double *out)
{
    if (surface->values)
        interpolate(surface, x, df, count, out);
    else
        fid_fill(out, count, NAN);
    size_t missed = 0, place[FID_BLOCK];
    double missed_x[FID_BLOCK], missed_df[FID_BLOCK], exact[FID_BLOCK];
    for (size_t i = 0; i < count; i++) {
        if (!isnan(out[i]) || isnan(x[i]))
            continue;
        missed_x[missed] = x[i];
        missed_df[missed] = df[i];
        place[missed++] = i;
    }
    if (missed > 0)
        surface->exact(surface->context, missed_x, missed_df, missed, exact);
    for (size_t i = 0; i < missed; i++)
        out[place[i]] = exact[i];
}
