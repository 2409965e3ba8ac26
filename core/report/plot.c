/* What a dashboard needs to draw the data beside the fit. */
#include "report/description.h"

#include "score/scores.h"
#include "score/tile.h"

enum { CURVE_POINTS = 129, MOST_BINS = 100 };

/* The axis covers this much of the null at least, and leaves out the rows beyond this share or
 * this many standard errors, whichever comes later. */
#define NULL_REACH 3.5
#define OUTLYING_SHARE 0.005
#define OUTLYING_REACH 8.0

typedef struct {
    double low, width;
    size_t bins;
} axis_t;

static double round_width(double width)
{
    double unit = exp10(floor(log10(width))), leading = width / unit;
    return unit * (leading <= 1     ? 1
                   : leading <= 2   ? 2
                   : leading <= 2.5 ? 2.5
                   : leading <= 5   ? 5
                                    : 10);
}

static axis_t choose_axis(const fid_mixture_t *mixture)
{
    const fid_kernel_t *kernel = &mixture->kernel;
    const fid_points_t *points = &mixture->points;
    double null = kernel->family->typical_position(0, kernel->df);
    double low = fid_max(mixture->fit.lowest,
                         fid_min(fid_points_quantile(points, OUTLYING_SHARE), -OUTLYING_REACH));
    double high =
        fid_min(mixture->fit.highest,
                fid_max(fid_points_quantile(points, 1 - OUTLYING_SHARE), null + OUTLYING_REACH));
    bool has_negatives = kernel->family->has_sign && !kernel->folded;
    low = has_negatives ? kernel->family->statistic(fid_min(low, -NULL_REACH), kernel->df) : 0;
    high = kernel->family->statistic(fid_max(high, null + NULL_REACH), kernel->df);
    double width = (high - low) / fid_max(4 * cbrt(points->total), 16);
    if (!kernel->family->has_df) /* wider bars would hide the null's shape */
        width = fid_min(width, 0.5);
    width = round_width(fid_max(width, (high - low) / (MOST_BINS - 2)));
    low = width * floor(low / width);
    return (axis_t){low, width, fid_min_size((size_t)((high - low) / width) + 1, MOST_BINS)};
}

static void count_rows(const fid_sample_t *sample, const fid_kernel_t *kernel, axis_t axis,
                       double *counts)
{
    for (size_t row = 0; row < sample->rows; row++) {
        double value = fid_kernel_position(kernel, sample->position[row]);
        if (isnan(value))
            continue;
        if (kernel->family->has_df)
            value = kernel->family->statistic(value, fid_column_at(sample->df, row, 1));
        /* The first and last places take the rows beyond the edges. */
        int place = (int)fid_clamp((value - axis.low) / axis.width + 1, 0, (double)axis.bins + 1);
        counts[place] += fid_column_at(sample->weight, row, 1);
    }
}

typedef struct {
    double x[CURVE_POINTS], null_density[CURVE_POINTS], density[CURVE_POINTS], lfdr[CURVE_POINTS];
} curves_t;

static void trace_curves(const fid_mixture_t *mixture, fid_blend_t reported, axis_t axis,
                         curves_t *curves)
{
    const fid_kernel_t *kernel = &mixture->kernel;
    double position[CURVE_POINTS], df[CURVE_POINTS], span = axis.width * (double)axis.bins;
    for (size_t i = 0; i < CURVE_POINTS; i++) {
        /* A chi-square's density may be infinite at 0 itself. */
        double step = i == 0 && !kernel->family->has_sign ? 0.25 : (double)i;
        curves->x[i] = axis.low + span * step / (CURVE_POINTS - 1);
        df[i] = kernel->df;
        position[i] =
            fid_kernel_position(kernel, kernel->family->position(curves->x[i], kernel->df));
    }
    fid_atom_t best = fid_atom_of(&mixture->fit.mle);
    fid_tile_t tile;
    for (size_t first = 0; first < CURVE_POINTS; first += FID_TILE) {
        size_t rows = fid_tile_load(&tile, &mixture->basis, position + first, df + first,
                                    CURVE_POINTS - first);
        fid_tile_density(&tile, &best, curves->density + first);
        fid_tile_mean_logit(&tile, reported, curves->lfdr + first);
        for (size_t i = 0; i < rows; i++) {
            double here = position[first + i];
            bool kept = kernel->p_max >= 1 || fid_towards(kernel->alternative, here) >= kernel->cut;
            double scale = kept ? exp(tile.densities.log_scale[i] -
                                      kernel->family->log_stretch(here, kernel->df))
                                : 0;
            curves->density[first + i] *= scale;
            curves->null_density[first + i] = best.pi0 * tile.densities.columns[i] * scale;
        }
    }
    fid_logistic_each(curves->lfdr, CURVE_POINTS);
}

fid_status_t fid_describe_plot(const fid_plan_t *plan, const fid_sample_t *sample,
                               const fid_mixture_t *mixture, const fid_work_t *work,
                               const fid_plot_t **plot)
{
    const fid_kernel_t *kernel = &mixture->kernel;
    axis_t axis = choose_axis(mixture);
    double *edges = FID_TAKE(work->kept, double, axis.bins + 1),
           *counts = FID_ZEROED(work->kept, double, axis.bins + 2);
    curves_t *curves = FID_TAKE(work->kept, curves_t, 1);
    fid_plot_t *made = FID_TAKE(work->kept, fid_plot_t, 1);
    FID_TRY(fid_work_memory(work));
    fid_atom_t single;
    fid_blend_t reported;
    bool own_lfdr = plan->method == FID_METHOD_MLE || plan->method == FID_METHOD_ELFDR;
    FID_TRY(fid_blend_of(own_lfdr ? plan->method : FID_METHOD_LIMIT, &mixture->fit, work, &single,
                         &reported));
    for (size_t k = 0; k <= axis.bins;
         k++) /* rounded, so that 0.6 does not print as 0.6000000000000001 */
        edges[k] = rint((axis.low / axis.width + (double)k) * axis.width * 1e4) / 1e4;
    count_rows(sample, kernel, axis, counts);
    trace_curves(mixture, reported, axis, curves);
    *made =
        (fid_plot_t){.axis = kernel->folded ? kernel->family->folded_axis : kernel->family->axis,
                     .edges = {edges, axis.bins + 1},
                     .counts = {counts + 1, axis.bins},
                     .below = counts[0],
                     .above = counts[axis.bins + 1],
                     .x = {curves->x, CURVE_POINTS},
                     .null_density = {curves->null_density, CURVE_POINTS},
                     .density = {curves->density, CURVE_POINTS},
                     .lfdr = {curves->lfdr, CURVE_POINTS}};
    *plot = made;
    return FID_OK;
}
