/* Idioms that keep their digits near 0, near 1 and in logs. */
#ifndef FID_SCALAR_H
#define FID_SCALAR_H

#include <math.h>
#include <stdbool.h>

#define FID_LOG_SQRT_2PI 0.91893853320467274178

/* Unlike fmin and fmax these are one instruction; a NaN in `a` comes through. */
static inline double fid_min(double a, double b)
{
    return b < a ? b : a;
}

static inline double fid_max(double a, double b)
{
    return b > a ? b : a;
}

static inline double fid_clamp(double value, double low, double high)
{
    return fid_min(fid_max(value, low), high);
}

static inline double fid_or(double value, double if_nan)
{
    return isnan(value) ? if_nan : value;
}

/* Whether an option was set, and to something else. */
static inline bool fid_differs(double asked, double other)
{
    return !isnan(asked) && asked != other;
}

static inline double fid_logistic(double logit)
{
    return 1 / (1 + exp(-logit));
}

/* log(e^a + e^b) */
static inline double fid_log_add(double a, double b)
{
    double larger = fid_max(a, b);
    return isinf(larger) ? larger : larger + log1p(exp(-fabs(a - b)));
}

/* lgamma itself writes the global signgam. */
static inline double fid_log_gamma(double x)
{
    int sign = 0;
    return lgamma_r(x, &sign);
}

#endif
