/* The noncentral chi-square, with the square of the location as its noncentrality. In the position
 * x, the square root of the statistic,
 *
 *     g(x; location) = g(x; 0) exp(-location^2 / 2) 0F1(; df/2; a^2 / 4),   a = location x,
 *
 * and that function is Gamma(df/2) (a/2)^-v I_v(a) with v = df/2 - 1. The log density is good to
 * about 1e-8. */
#include "family/family.h"

#include "maths/chi_square.h"
#include "maths/scalar.h"

/* Keeps the log of the position finite; it cancels from every LFDR. */
#define SMALLEST_POSITION 1e-150

/* Past this hypot(v, a), three terms of the expansion beat the series in speed and match it. */
#define EXPANSION_FROM 60.0

static double log_series(double b, double a)
{
    double term = 1, sum = 1;
    for (int k = 1; term > 1e-14 * sum; k++) {
        term *= a * a / (4 * k * (b + k - 1));
        sum += term;
    }
    return log(sum);
}

/* Debye's expansion of I_v (DLMF 10.41.3), in powers of 1 / hypot(v, a) so that v may be 0. */
static double log_expansion(double v, double a, double log_gamma)
{
    double size = sqrt(v * v + a * a), q = v * v / (size * size);
    double first = (3 - 5 * q) / 24, second = (81 + q * (385 * q - 462)) / 1152;
    double third = (30375 + q * (q * (765765 - 425425 * q) - 369603)) / 414720;
    double correction = 1 + (first + (second + third / size) / size) / size;
    return log_gamma + size - v * log((v + size) / 2) - FID_LOG_SQRT_2PI +
           log(correction / sqrt(size));
}

static void log_density(double location, const double *position, const double *df, size_t count,
                        double *out)
{
    double log_gamma = 0;
    for (size_t i = 0; i < count; i++) {
        double b = df[i] / 2, v = b - 1;
        if (i == 0 || df[i] != df[i - 1])
            log_gamma = fid_log_gamma(b);
        double x = fid_max(fabs(position[i]), SMALLEST_POSITION), a = fabs(location) * x;
        out[i] = (df[i] - 1) * log(x) - (x * x + location * location) / 2 - v * M_LN2 - log_gamma;
        if (location != 0)
            out[i] += v * v + a * a < EXPANSION_FROM * EXPANSION_FROM
                          ? log_series(b, a)
                          : log_expansion(v, a, log_gamma);
    }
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
    .log_density = log_density,
    .position = position,
    .statistic = statistic,
    .log_stretch = log_stretch,
    .z = fid_chi_square_to_z,
    .typical_position = typical_position,
    .typical_location = typical_location,
};
