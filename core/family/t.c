/* The noncentral t, with the location as its noncentrality. In the position x, where
 * t = sqrt(df) sinh(x / sqrt(df)),
 *
 *     g(x; location) = g(x; 0) exp(-location^2 / 2) E[exp(a R)],   a = location tanh(x / sqrt(df)),
 *
 * and R is chi on df + 1 degrees of freedom. The usual series for that mean alternates when a < 0
 * and loses every digit, so it is integrated instead: in log R, about its peak, by the trapezoid
 * rule, which converges geometrically. The log density is good to about 1e-8. */
#include "family/family.h"

#include "maths/scalar.h"
#include "maths/student.h"
#include "maths/vector.h"

#include <gsl/gsl_sf_gamma.h>

enum { MOST_NODES = 56 };

/* From this df the integrand is near enough to a bell for the shorter rule. */
#define BELL_DF 7.0

typedef struct {
    size_t count;
    double offset[MOST_NODES], weight[MOST_NODES];
} gauss_rule_t;

/* Even steps to the right of the peak, and ever longer ones over the slow tail to its left. */
static void make_rule(double df, gauss_rule_t *rule)
{
    size_t count = df < BELL_DF ? MOST_NODES : 24;
    if (rule->count == count)
        return;
    double first = df < BELL_DF ? -9.3 : -5.6, step = df < BELL_DF ? 0.3 : 0.52;
    rule->count = count;
    for (size_t i = 0; i < count; i++)
        rule->weight[i] = -(first + step * (double)i) / 2 - 1.5;
    fid_exp_each(rule->weight, count);
    for (size_t i = 0; i < count; i++) {
        rule->offset[i] = first + step * (double)i - 2 * rule->weight[i];
        rule->weight[i] = step * (rule->weight[i] + 1);
    }
}

/* The log of the integral of R^(k-1) exp(a R - R^2 / 2), less k (log k - 1) / 2. */
FID_VECTORISED static double log_integral(const gauss_rule_t *rule, double a, double k)
{
    double spread = sqrt(a * a + 4 * k), peak = a > 0 ? (a + spread) / 2 : 2 * k / (spread - a);
    double width = 1 / sqrt(peak * peak + k), terms[MOST_NODES];
    size_t count = rule->count / FID_LANES * FID_LANES;
    for (size_t i = 0; i < count; i++)
        terms[i] = width * rule->offset[i];
    fid_expm1_each(terms, count);
    for (size_t i = 0; i < count; i++) {
        double rise = terms[i];
        terms[i] =
            fid_max(k * (width * rule->offset[i] - rise) - peak * peak * rise * rise / 2, -100);
    }
    fid_exp_each(terms, count);
    return k * asinh(a / (2 * sqrt(k))) + a * peak / 2 +
           log(width * fid_dot_padded(terms, rule->weight, count));
}

/* The same at a = 0, where it is a gamma function without its Stirling factor. */
static double log_integral_at_zero(double k)
{
    return log(sqrt(M_PI / k) * gsl_sf_gammastar(k / 2));
}

static double log_cosh(double x)
{
    return fabs(x) > 20 ? fabs(x) - M_LN2 : log1p(2 * sinh(x / 2) * sinh(x / 2));
}

static void log_density(double location, const double *position, const double *df, size_t count,
                        double *out)
{
    gauss_rule_t rule = {0};
    double constant = 0;
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || df[i] != df[i - 1]) {
            make_rule(df[i], &rule);
            constant =
                fid_student_log_peak(df[i]) - (location != 0 ? log_integral_at_zero(df[i] + 1) : 0);
        }
        double angle = position[i] / sqrt(df[i]);
        out[i] = constant - df[i] * log_cosh(angle);
        if (location != 0)
            out[i] +=
                log_integral(&rule, location * tanh(angle), df[i] + 1) - location * location / 2;
    }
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
    .log_density = log_density,
    .position = position,
    .statistic = statistic,
    .log_stretch = log_stretch,
    .z = fid_student_to_z,
    .typical_position = position,
    .typical_location = statistic,
};
