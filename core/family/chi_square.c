/* The noncentral chi-square, with the square of the location as its noncentrality. In the position
 * x, the square root of the statistic,
 *
 *     g(x; location) = g(x; 0) exp(-location^2 / 2) 0F1(; df/2; a^2 / 4),   a = location x,
 *
 * and that function is Gamma(df/2) (a/2)^-v I_v(a) with v = df/2 - 1. The log density is good to
 * about 1e-8. */
#include "family/tilt.h"

#include "maths/chi_square.h"
#include "maths/scalar.h"
#include "maths/vector.h"

/* Keeps the log of the position finite; it cancels from every LFDR. */
#define SMALLEST_POSITION 1e-150

/* Past this hypot(v, a), three terms of the expansion beat the series in speed and match it. */
#define EXPANSION_FROM 60.0

/* Up to this a, the shorter series is enough. */
#define SHORT_REACH 12.0
enum { SHORT_TERMS = 26, LONG_TERMS = 70 };

enum { LOG_GAMMA }; /* the tilt's constant, at df / 2 */

static void by_series(fid_tilt_t *tilt, size_t terms, double *values, size_t count)
{
    for (int n = (int)tilt->terms; tilt->terms < terms; n++)
        tilt->series[tilt->terms++] =
            n == 0 ? 1 : tilt->series[n - 1] * (1 / (n * (tilt->df / 2 + n - 1)));
    for (size_t i = 0; i < count; i++)
        values[i] *= values[i] / 4;
    fid_tilt_log_series(tilt, terms, values, count);
}

static void by_short_series(fid_tilt_t *tilt, double *values, size_t count)
{
    by_series(tilt, SHORT_TERMS, values, count);
}

static void by_long_series(fid_tilt_t *tilt, double *values, size_t count)
{
    by_series(tilt, LONG_TERMS, values, count);
}

/* Debye's expansion of I_v (DLMF 10.41.3), in powers of 1 / hypot(v, a) so that v may be 0. */
FID_VECTORISED static void by_expansion(fid_tilt_t *tilt, double *values, size_t count)
{
    double v = tilt->df / 2 - 1, constant = tilt->constants[LOG_GAMMA] - FID_LOG_SQRT_2PI;
    double middle[FID_BLOCK], factor[FID_BLOCK];
    for (size_t i = 0; i < count; i++) {
        double size = sqrt(v * v + values[i] * values[i]), u = 1 / size, q = v * v * u * u;
        double first = (3 - 5 * q) * (1.0 / 24), second = (81 + q * (385 * q - 462)) * (1.0 / 1152);
        double third = (30375 + q * (q * (765765 - 425425 * q) - 369603)) * (1.0 / 414720);
        double correction = 1 + u * (first + u * (second + u * third));
        values[i] = size;
        middle[i] = (v + size) / 2;
        factor[i] = correction * correction * u;
    }
    fid_log_each(middle, count);
    fid_log_each(factor, count);
    for (size_t i = 0; i < count; i++)
        values[i] += constant - v * middle[i] + factor[i] / 2;
}

static void prepare(fid_tilt_t *tilt)
{
    double v = tilt->df / 2 - 1, reach = sqrt(fid_max(EXPANSION_FROM * EXPANSION_FROM - v * v, 0));
    tilt->constants[LOG_GAMMA] = fid_log_gamma(tilt->df / 2);
    tilt->starts[3] = fid_min(SHORT_REACH, reach);
    tilt->starts[4] = reach;
    tilt->starts[2] = -tilt->starts[3];
    tilt->starts[1] = -reach;
}

static double log_null(const fid_tilt_t *tilt, double position, double *slope)
{
    double x = *slope = fid_max(fabs(position), SMALLEST_POSITION);
    return (tilt->df - 1) * log(x) - x * x / 2 - (tilt->df / 2 - 1) * M_LN2 -
           tilt->constants[LOG_GAMMA];
}

static void log_densities(fid_list_t locations, const double *position, const double *df,
                          size_t count, double *out, size_t stride)
{
    static const fid_tilted_t tilted = {
        prepare,
        log_null,
        {by_expansion, by_long_series, by_short_series, by_long_series, by_expansion}};
    fid_tilted_log_densities(&tilted, locations, position, df, count, out, stride);
}

static double position(double chi_square, double df)
{
    (void)df;
    return sqrt(chi_square);
}

static double statistic(double x, double df)
{
    (void)df;
    return x * x;
}

static double log_stretch(double x, double df)
{
    (void)df;
    return log(2 * fid_max(x, SMALLEST_POSITION));
}

static double typical_position(double location, double df)
{
    return sqrt(location * location + df);
}

static double typical_location(double x, double df)
{
    return sqrt(fid_max(x * x - df, 0));
}

const fid_family_t fid_family_chi_square = {
    .axis = "chisq",
    .has_df = true,
    .log_densities = log_densities,
    .position = position,
    .statistic = statistic,
    .log_stretch = log_stretch,
    .z = fid_chi_square_to_z,
    .typical_position = typical_position,
    .typical_location = typical_location,
};
