/* What a dashboard needs to draw the data beside the fit. */
#include "summary/summary.h"

#include "method/method.h"
#include "score/matrix.h"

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
    low = fid_kernel_has_sign(kernel)
              ? kernel->family->statistic(fid_min(low, -NULL_REACH), kernel->df)
              : 0;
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

static void trace_curves(const fid_mixture_t *mixture, fid_quadrature_t reported, axis_t axis,
                         double tests_per_row, curves_t *curves)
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
    fid_mixing_t best = fid_mixing_of(&mixture->fit.mle);
    fid_matrix_t matrix;
    for (size_t first = 0; first < CURVE_POINTS; first += FID_MATRIX_ROWS) {
        size_t rows = fid_matrix_load(&matrix, &mixture->basis, position + first, df + first,
                                      CURVE_POINTS - first);
        fid_matrix_density(&matrix, &best, curves->density + first);
        fid_matrix_mean_logit(&matrix, reported, curves->lfdr + first);
        for (size_t i = 0; i < rows; i++) {
            double here = position[first + i];
            double log_scale =
                matrix.densities.log_scale[i] - kernel->family->log_stretch(here, kernel->df);
            double scale = fid_kernel_keeps(kernel, here) ? tests_per_row * exp(log_scale) : 0;
            curves->density[first + i] *= scale;
            curves->null_density[first + i] = best.pi0 * matrix.densities.columns[i] * scale;
        }
    }
    fid_logistic_each(curves->lfdr, CURVE_POINTS);
}

static void put_histogram(const fid_study_t *study, axis_t axis, fid_branch_t histogram)
{
    double edges[MOST_BINS + 1], counts[MOST_BINS + 2] = {0};
    /* Rounded, so that 0.6 does not print as 0.6000000000000001. */
    for (size_t k = 0; k <= axis.bins; k++)
        edges[k] = rint((axis.low / axis.width + (double)k) * axis.width * 1e4) / 1e4;
    count_rows(study->sample, &study->mixture->kernel, axis, counts);
    fid_put_numbers(histogram, "edges", edges, axis.bins + 1);
    fid_put_numbers(histogram, "counts", counts + 1, axis.bins);
    fid_put_number(histogram, "below", counts[0]);
    fid_put_number(histogram, "above", counts[axis.bins + 1]);
}

fid_status_t fid_summarise_plot(const fid_study_t *study, fid_branch_t findings)
{
    if (!study->plan->plot)
        return FID_OK;
    const fid_mixture_t *mixture = study->mixture;
    fid_quadrature_maker_t *plotted = study->plan->method->plotted;
    fid_quadrature_t reported;
    FID_TRY((plotted ? plotted : fid_quadrature_at_limit)(&mixture->fit, study->work, &reported));
    axis_t axis = choose_axis(mixture);
    curves_t curves;
    trace_curves(mixture, reported, axis, mixture->fit.n / study->sample->total, &curves);
    fid_branch_t plot = fid_put_object(findings, "plot");
    fid_put_string(plot, "axis", fid_kernel_axis(&mixture->kernel));
    put_histogram(study, axis, fid_put_object(plot, "histogram"));
    fid_branch_t lines = fid_put_object(plot, "curves");
    fid_put_numbers(lines, "x", curves.x, CURVE_POINTS);
    fid_put_numbers(lines, "null_density", curves.null_density, CURVE_POINTS);
    fid_put_numbers(lines, "density", curves.density, CURVE_POINTS);
    fid_put_numbers(lines, "lfdr", curves.lfdr, CURVE_POINTS);
    return FID_OK;
}
