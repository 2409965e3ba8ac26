/* Within a window, scaled to y in [-1, 1], a truncated normal is the exponential family
 * exp(a y + b y^2). Its likelihood is concave in (a, b) and needs only the mean of y and y^2. */
#include "fit/empirical_null.h"

#include "maths/gauss.h"
#include "maths/normal.h"
#include "maths/vector.h"

enum { PANELS = 12, NODES = PANELS * FID_GAUSS_POINTS };

#define IQR_OF_NORMAL 1.3489795

/* The middle of the window, where a second peak would leave a dip. */
#define CORE 0.2

typedef struct {
    double count, mean, square, core_count;
} window_t;

typedef struct {
    double mean, square;
    double covariance[3]; /* of (y, y), (y, y^2) and (y^2, y^2) */
} moments_t;

FID_VECTORISED static window_t summarise(const fid_sample_t *sample, double centre, double half)
{
    double count = 0, sum = 0, squares = 0, core = 0, scale = 1 / half, spare[FID_BLOCK];
    for (size_t first = 0; first < sample->rows; first += FID_BLOCK) {
        size_t size = fid_min_size(FID_BLOCK, sample->rows - first);
        const double *weights = fid_column_block(sample->weight, first, size, 1, spare);
#pragma omp simd reduction(+ : count, sum, squares, core)
        for (size_t i = 0; i < size; i++) {
            double scaled = (sample->z[first + i] - centre) * scale, weight = weights[i];
            double y = fabs(scaled) <= 1 ? scaled : 0, inside = fabs(scaled) <= 1 ? weight : 0;
            count += inside;
            sum += inside * y;
            squares += inside * y * y;
            core += fabs(scaled) <= CORE ? weight : 0;
        }
    }
    return (window_t){count, sum / count, squares / count, core};
}

static moments_t moments_of(double a, double b)
{
    double y[NODES], density[NODES], sums[5] = {0};
    for (int i = 0; i < NODES; i++) {
        int panel = i / FID_GAUSS_POINTS;
        y[i] = 2 * (panel + fid_gauss_nodes[i % FID_GAUSS_POINTS]) / PANELS - 1;
        density[i] = y[i] * (a + b * y[i]);
    }
    fid_exp_each(density, NODES);
    for (int i = 0; i < NODES; i++) {
        double term = density[i] * fid_gauss_weights[i % FID_GAUSS_POINTS];
        for (int power = 0; power < 5; power++) {
            sums[power] += term;
            term *= y[i];
        }
    }
    double mean = sums[1] / sums[0], square = sums[2] / sums[0];
    return (moments_t){mean,
                       square,
                       {square - mean * mean, sums[3] / sums[0] - mean * square,
                        sums[4] / sums[0] - square * square}};
}

/* Newton's method, on the scale of y. */
static fid_centre_t match_moments(window_t window)
{
    double a = 0, b = -1;
    for (int pass = 0; pass < 40; pass++) {
        moments_t model = moments_of(a, b);
        const double *c = model.covariance;
        double determinant = c[0] * c[2] - c[1] * c[1];
        double first = window.mean - model.mean, second = window.square - model.square;
        double step_a = (c[2] * first - c[1] * second) / determinant;
        double step_b = (c[0] * second - c[1] * first) / determinant;
        a += step_a;
        b += step_b;
        if (fabs(step_a) + fabs(step_b) < 1e-7) {
            double sd = sqrt(-0.5 / b), mean = a * sd * sd, n = window.count;
            return (fid_centre_t){b < 0 && fabs(mean) < 1, mean, sd, sd * sd / sqrt(n * c[0]),
                                  sd * sd * sd * sqrt(c[0] / (n * determinant))};
        }
    }
    return (fid_centre_t){0};
}

static bool has_dip(window_t window, fid_centre_t fit)
{
    double expected = window.count *
                      fid_normal_between((-CORE - fit.mean) / fit.sd, (CORE - fit.mean) / fit.sd) /
                      fid_normal_between((-1 - fit.mean) / fit.sd, (1 - fit.mean) / fit.sd);
    return window.core_count < fid_min(0.8 * expected, expected - 3.5 * sqrt(expected));
}

fid_centre_t fid_centre_fit(const fid_sample_t *sample, const fid_kernel_t *kernel,
                            const fid_points_t *points)
{
    bool has_sign = fid_kernel_has_sign(kernel);
    double median = fid_points_quantile(points, 0.5);
    double spread = has_sign ? fid_points_quantile(points, 0.75) - fid_points_quantile(points, 0.25)
                             : 2 * median;
    fid_centre_t centre = {spread > 0, has_sign ? median : 0, spread / IQR_OF_NORMAL, 0, 0};
    /* Efron's window: wide enough to be precise, narrow enough to leave out most real effects. */
    double reach = fid_max(1, 4.3 * exp(-0.26 * log10(sample->total)));
    for (int pass = 0; pass < 2 && centre.has_peak; pass++) {
        double half = reach * centre.sd;
        window_t window = summarise(sample, centre.mean, half);
        window.mean = has_sign ? window.mean : 0;
        fid_centre_t fit = match_moments(window);
        centre = (fid_centre_t){fit.has_peak && !has_dip(window, fit),
                                has_sign ? centre.mean + half * fit.mean : 0, half * fit.sd,
                                half * fit.mean_se, half * fit.sd_se};
    }
    return centre;
}

fid_status_t fid_empirical_null(const fid_sample_t *sample, const fid_kernel_t *kernel,
                                const fid_work_t *work, fid_centre_t *centre)
{
    if (sample->total < FID_LEAST_EMPIRICAL_ROWS)
        return FID_FAIL(
            work->error, FID_TOO_FEW_ROWS, "null_model",
            "`null_model=empirical` needs at least %d rows, and there are %.0f. Use the "
            "theoretical null, or state one with `null_mean` and `null_sd`.",
            FID_LEAST_EMPIRICAL_ROWS, sample->total);
    /* The scale is not yet known, so the bins are fine near zero and grow in proportion. */
    double largest = fid_max(fabs(sample->span.low), fabs(sample->span.high));
    double reach = fid_clamp(largest, 1e-9, 30);
    fid_arena_t mark = *work->scratch;
    fid_points_t points;
    FID_TRY(fid_points_make(sample, kernel, (fid_binning_t){20000, reach / 2000, reach, 1}, work,
                            &points));
    *centre = fid_centre_fit(sample, kernel, &points);
    fid_arena_rewind(work->scratch, &mark);
    if (!centre->has_peak || centre->sd < 1e-50)
        return FID_FAIL(work->error, FID_NO_NULL_PEAK, "null_model",
                        "`null_model=empirical` needs the middle of the z values to form one "
                        "bell-shaped peak, and here it does not: the values may be discrete, "
                        "filtered or mostly real effects. Use the theoretical null, or state one "
                        "with `null_mean` and `null_sd`.");
    return FID_OK;
}

void fid_sample_standardise(fid_sample_t *sample, const fid_kernel_t *kernel, double mean,
                            double sd)
{
    for (size_t row = 0; row < sample->rows; row++)
        sample->z[row] = (sample->z[row] - mean) / sd;
    fid_sample_measure(sample, kernel);
}
