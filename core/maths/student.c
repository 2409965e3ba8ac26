/* P(T > t) = I_x(df/2, 1/2) / 2, with x = df / (df + t^2). All of it is done in
 *
 *     w = sqrt(df * log(1 + t^2 / df)),   so that x = exp(-w^2 / df),
 *
 * because w never overflows and z - w is small and smooth, which makes it easy to invert and to
 * tabulate. GSL's own t functions lose digits, or fail, in the tails. */
#include "maths/student.h"

#include "maths/fraction.h"
#include "maths/normal.h"
#include "maths/scalar.h"
#include "maths/vector.h"

double fid_student_log_peak(double df)
{
    if (df > 1e4) /* the two log-gammas would cancel */
        return -FID_LOG_SQRT_2PI - 0.25 / df;
    return fid_log_gamma((df + 1) / 2) - fid_log_gamma(df / 2) - 0.5 * log(df * M_PI);
}

/* I_x(a, b) = x^a (1 - x)^b / (a B(a, b)) divided by this fraction (DLMF 8.17.22). */
static double beta_fraction(double a, double b, double x)
{
    fid_fraction_t fraction = fid_fraction_start(1);
    for (int m = 0; m < FID_FRACTION_MAX_TERMS; m++) {
        double n = a + 2 * m;
        fid_fraction_add(&fraction, -(a + m) * (a + b + m) * x / (n * (n + 1)), 1);
        if (fid_fraction_add(&fraction, (m + 1) * (b - m - 1) * x / ((n + 1) * (n + 2)), 1))
            break;
    }
    return fraction.value;
}

/* Hill (1970), Algorithm 395: an expansion that needs no tail probability. Where it is used it is
 * within 1e-9 of the fraction, which converges slowly there. */
static bool expansion_holds(double w, double df)
{
    return df >= 40 && w * w < 0.25 * df;
}

static double z_by_expansion(double w, double df)
{
    double a = df - 0.5, b = 48 * a * a, y = w * w * a / df;
    double second = (((0.4 * y + 3.3) * y + 24) * y + 85.5) / (0.8 * y * y + 100 + b);
    return sqrt(y) * (1 + (y + 3 - second) / b);
}

static double z_of_w(double w, double df)
{
    if (w == 0 || expansion_holds(w, df))
        return w == 0 ? 0 : z_by_expansion(w, df);
    double a = df / 2, complement = -expm1(-w * w / df);
    double log_front = fid_student_log_peak(df) + 0.5 * (log(df * complement) - w * w);
    if (complement * (a + 2.5) < 1.5) { /* near the centre, the other half converges faster */
        double within = exp(log_front) / beta_fraction(0.5, a, complement);
        return fid_normal_quantile(0.5 + within);
    }
    double x = exp(-w * w / df);
    return fid_normal_from_log_tail(log_front - log(df * beta_fraction(a, 0.5, x)));
}

/* Newton's method; z(w) is convex, so it converges from any start. */
static double w_of_z(double z, double df)
{
    if (z == 0 || !isfinite(z))
        return z;
    double log_scale = fid_student_log_peak(df) + FID_LOG_SQRT_2PI, w = z * (1 + 0.25 / (df + 0.1));
    for (int pass = 0; pass < 100; pass++) {
        double reached = z_of_w(w, df), v = w * w / df;
        double stretch = v > 1e-12 ? sqrt(v / -expm1(-v)) : 1;
        double slope = stretch * exp(log_scale + 0.5 * (reached - w) * (reached + w));
        double step = (z - reached) / slope;
        w += step;
        if (!(fabs(step) > 1e-6))
            break;
    }
    return w;
}

double fid_student_to_z(double t, double df)
{
    return copysign(z_of_w(sqrt(df * log1p(t * t / df)), df), t);
}

double fid_student_from_z(double z, double df)
{
    double w = w_of_z(fabs(z), df);
    return copysign(sqrt(df * expm1(w * w / df)), z);
}

double fid_student_spread_of_z(double z, double df)
{
    double u = 2 * z * z / df;
    return u > 0 ? sqrt(-expm1(-u) / u) : 1;
}

static void exact_z(const void *context, const double *w, const double *df, size_t count, double *z)
{
    (void)context;
    for (size_t i = 0; i < count; i++)
        z[i] = isfinite(w[i]) ? copysign(z_of_w(fabs(w[i]), df[i]), w[i]) : w[i];
}

static void exact_w(const void *context, const double *z, const double *df, size_t count, double *w)
{
    (void)context;
    for (size_t i = 0; i < count; i++)
        w[i] = copysign(w_of_z(fabs(z[i]), df[i]), z[i]);
}

/* Interpolation is good to 1e-9 with one df, and to 3e-7 with many. Values past `reach` are rare
 * enough to be worked out one by one. */
static fid_status_t tabulate(fid_surface_t *table, fid_smooth_t *exact, fid_span_t span,
                             double reach, const fid_work_t *work)
{
    span.low = 0;
    span.high = reach;
    double step = span.df_low < span.df_high ? 1.0 / 16 : 1.0 / 64;
    *table = (fid_surface_t){.exact = exact, .step = step, .log_df_step = 1.0 / 16};
    return fid_surface_tabulate(table, span, work->kept, work->host);
}

fid_status_t fid_student_tabulate_to_z(fid_surface_t *table, fid_span_t span,
                                       const fid_work_t *work)
{
    return tabulate(table, exact_z, span, span.uses > 100000 ? 16 : 5, work);
}

fid_status_t fid_student_tabulate_from_z(fid_surface_t *table, fid_span_t span,
                                         const fid_work_t *work)
{
    return tabulate(table, exact_w, span, span.uses > 100000 ? 6 : 2.75, work);
}

FID_VECTORISED void fid_student_block_to_z(const fid_surface_t *table, const double *df,
                                           size_t count, double *values)
{
    double w[FID_BLOCK], z[FID_BLOCK];
    for (size_t i = 0; i < count; i++)
        w[i] = values[i] * values[i] / df[i];
    fid_log1p_each(w, count);
    for (size_t i = 0; i < count; i++)
        w[i] = sqrt(df[i] * w[i]);
    fid_surface_block(table, w, df, count, z);
    for (size_t i = 0; i < count; i++)
        values[i] = copysign(z[i], values[i]);
}

FID_VECTORISED void fid_student_block_from_z(const fid_surface_t *table, const double *df,
                                             size_t count, double *values)
{
    double z[FID_BLOCK], w[FID_BLOCK];
    if (count == 0)
        return;
    for (size_t i = 0; i < count; i++)
        z[i] = fabs(values[i]);
    fid_surface_block(table, z, df, count, w);
    for (size_t i = 0; i < count; i++)
        w[i] = w[i] * w[i] / df[i];
    fid_expm1_each(w, count);
    for (size_t i = 0; i < count; i++)
        values[i] = copysign(sqrt(df[i] * w[i]), values[i]);
}
