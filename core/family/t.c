/* The noncentral t, with the location as its noncentrality. In the position x, where
 * t = sqrt(df) sinh(x / sqrt(df)),
 *
 *     g(x; location) = g(x; 0) exp(-location^2 / 2) E[exp(a R)],   a = location tanh(x / sqrt(df)),
 *
 * and R is chi on k = df + 1 degrees of freedom. That mean is I(k, a) / I(k, 0), where I(k, a) is
 * the integral of R^(k-1) exp(a R - R^2 / 2), a parabolic cylinder function. Where a^2 + 4k is
 * large it has a uniform expansion. Elsewhere its power series serves for a > 0; for a < 0 that
 * alternates and loses every digit, so I comes down from a larger k by its recurrence. The log
 * density is good to about 3e-8. */
#include "family/tilt.h"

#include "maths/scalar.h"
#include "maths/student.h"
#include "maths/vector.h"

#include <gsl/gsl_sf_gamma.h>

/* The expansion holds where a^2 + 4 (k - 1/2) is at least 4 times this. */
#define LARGE 25.0

/* Up to this a, this many terms of the series are enough. */
#define SHORT_REACH 3.0
enum { SHORT_TERMS = 64 };

/* The tilt's constants: the null's log density at 0, and what `expand` lacks on each side of 0. */
enum { PEAK, ABOVE, BELOW };

/* The sum of A_n(tau) u^n, where u = +-1 / 2v and x = tau u (DLMF 12.10.31 to 12.10.34). */
static inline double correction(double t, double x)
{
    double first = -(9 + t * (30 + t * 20)) * (1.0 / 12);
    double second = (945 + t * (8028 + t * (19404 + t * (18480 + t * 6160)))) * (1.0 / 288);
    double third = 94064328 + t * (200166120 + t * (220540320 + t * (122522400 + t * 27227200)));
    double fourth = 857710030320 +
                    t * (1023307084800 + t * (728175127680 + t * (285558873600 + t * 47593145600)));
    third = -(1403325 + t * (20545650 + t * third)) * (1.0 / 51840);
    fourth =
        (820945125 + t * (17610977880 + t * (124110533448 + t * (431932849920 + t * fourth)))) *
        (1.0 / 2488320);
    return 1 + x * (first + x * (second + x * (third + x * fourth)));
}

/* log I(k, a), less a constant for each sign of a. With v = k - 1/2 and s^2 = a^2 + 4v, it is
 * a (a + s) / 4 + v asinh(a / 2 sqrt(v)) + log(correction / sqrt(s)). */
FID_VECTORISED static void expand(double k, const double *a, size_t count, double *out)
{
    double v = k - 0.5, root = sqrt(v), angle[FID_BLOCK], factor[FID_BLOCK];
    for (size_t i = 0; i < count; i++) {
        double size = fabs(a[i]), s = sqrt(size * size + 4 * v), peak = (s + size) / 2;
        double x = -0.5 / (s * peak), sum = correction(2 * v * x, a[i] < 0 ? -x : x);
        angle[i] = (size + size * size / (s + 2 * root)) * (0.5 / root);
        factor[i] = sum * sum / s;
        out[i] = a[i] * (a[i] < 0 ? -x * s * v : peak / 2);
    }
    fid_log1p_each(angle, count);
    fid_log_each(factor, count);
    for (size_t i = 0; i < count; i++)
        out[i] += copysign(v * angle[i], out[i]) + factor[i] / 2;
}

/* On first use. Gamma functions come without their Stirling factors, which would cancel. */
static void find_constants(fid_tilt_t *tilt)
{
    if (!isnan(tilt->constants[ABOVE]))
        return;
    double k = tilt->df + 1, v = k - 0.5, rest = v * log1p(0.5 / v) - 0.5;
    tilt->constants[ABOVE] = log(4 * k) / 4 - rest / 2 - log(gsl_sf_gammastar(k / 2));
    tilt->constants[BELOW] = tilt->constants[ABOVE] + rest + log(gsl_sf_gammastar(k));
}

static void by_expansion(fid_tilt_t *tilt, double *values, size_t count)
{
    double expanded[FID_BLOCK];
    find_constants(tilt);
    expand(tilt->df + 1, values, count, expanded);
    for (size_t i = 0; i < count; i++)
        values[i] = expanded[i] + tilt->constants[values[i] < 0 ? BELOW : ABOVE];
}

/* For a < 0, takes `expand` to log J(k), where J(k) = I(k, a) / Gamma(k). */
static double anchor(double k)
{
    return (k - 0.5) * (1 - log(k - 0.5)) / 2;
}

/* J(k) = (k + 1) J(k + 2) - a J(k + 1), in which nothing cancels. */
FID_VECTORISED static void by_recurrence(fid_tilt_t *tilt, double *values, size_t count)
{
    double k = tilt->df + 1, log_top[FID_BLOCK], higher[FID_BLOCK], lower[FID_BLOCK];
    find_constants(tilt);
    int steps = (int)(LARGE + 1.5 - k);
    double rise = anchor(k + steps + 1) - anchor(k + steps);
    double constant = anchor(k + steps) - anchor(k) + tilt->constants[BELOW];
    expand(k + steps, values, count, log_top);
    expand(k + steps + 1, values, count, higher);
    for (size_t i = 0; i < count; i++) {
        higher[i] += rise - log_top[i];
        lower[i] = 1;
    }
    fid_exp_each(higher, count);
    for (int step = steps; step > 0; step--) {
        for (size_t i = 0; i < count; i++) {
            double next = (k + step) * higher[i] - values[i] * lower[i];
            higher[i] = lower[i];
            lower[i] = next;
        }
    }
    fid_log_each(lower, count);
    for (size_t i = 0; i < count; i++)
        values[i] = log_top[i] + lower[i] + constant;
}

/* The coefficients are E[R^n] / n!. */
static void by_series(fid_tilt_t *tilt, size_t terms, double *values, size_t count)
{
    double *series = tilt->series;
    if (tilt->terms == 0) {
        series[0] = 1;
        series[1] = sqrt(tilt->df) * exp(-tilt->constants[PEAK] - FID_LOG_SQRT_2PI);
        tilt->terms = 2;
    }
    for (int n = (int)tilt->terms; tilt->terms < terms; n++)
        series[tilt->terms++] = series[n - 2] * ((tilt->df + n - 1) / (n * (n - 1)));
    fid_tilt_log_series(tilt, terms, values, count);
}

static void by_short_series(fid_tilt_t *tilt, double *values, size_t count)
{
    by_series(tilt, SHORT_TERMS, values, count);
}

static void by_long_series(fid_tilt_t *tilt, double *values, size_t count)
{
    by_series(tilt, FID_TILT_TERMS, values, count);
}

static void prepare(fid_tilt_t *tilt)
{
    double reach = 2 * sqrt(fid_max(LARGE - (tilt->df + 0.5), 0));
    tilt->constants[PEAK] = fid_student_log_peak(tilt->df);
    tilt->constants[ABOVE] = NAN;
    tilt->starts[1] = -reach;
    tilt->starts[2] = 0;
    tilt->starts[3] = fid_min(SHORT_REACH, reach);
    tilt->starts[4] = reach;
}

static double log_cosh(double x)
{
    double half = sinh(fid_min(fabs(x), 20) / 2);
    return fabs(x) > 20 ? fabs(x) - M_LN2 : log1p(2 * half * half);
}

static double log_null(const fid_tilt_t *tilt, double position, double *slope)
{
    double angle = position / sqrt(tilt->df);
    *slope = tanh(angle);
    return tilt->constants[PEAK] - tilt->df * log_cosh(angle);
}

static void log_densities(fid_list_t locations, const double *position, const double *df,
                          size_t count, double *out, size_t stride)
{
    static const fid_tilted_t tilted = {
        prepare,
        log_null,
        {by_expansion, by_recurrence, by_short_series, by_long_series, by_expansion}};
    fid_tilted_log_densities(&tilted, locations, position, df, count, out, stride);
}

static double position(double t, double df)
{
    return sqrt(df) * asinh(t / sqrt(df));
}

static double statistic(double x, double df)
{
    return sqrt(df) * sinh(fid_clamp(x / sqrt(df), -345, 345)); /* its square must stay finite */
}

static double log_stretch(double x, double df)
{
    return log_cosh(x / sqrt(df));
}

const fid_family_t fid_family_t_noncentral = {
    .axis = "t",
    .folded_axis = "|t|",
    .has_df = true,
    .has_sign = true,
    .log_densities = log_densities,
    .position = position,
    .statistic = statistic,
    .log_stretch = log_stretch,
    .z = fid_student_to_z,
    .typical_position = position,
    .typical_location = statistic,
};
