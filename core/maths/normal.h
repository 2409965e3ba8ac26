/* The standard normal distribution, with its far tails. */
#ifndef FID_NORMAL_H
#define FID_NORMAL_H

#include <gsl/gsl_cdf.h>
#include <math.h>
#include <stddef.h>

/* P(Z > z) */
static inline double fid_normal_above(double z)
{
    return 0.5 * erfc(z * M_SQRT1_2);
}

static inline double fid_normal_quantile(double probability)
{
    return gsl_cdf_ugaussian_Pinv(probability);
}

/* The z such that `level` lies between -z and z. */
static inline double fid_normal_critical(double level)
{
    return -fid_normal_quantile((1 - level) / 2);
}

/* Replaces each value v by P(Z > sign * v). */
void fid_normal_above_each(double *values, size_t count, double sign);

/* P(low < Z < high), from the nearer tail. */
double fid_normal_between(double low, double high);

/* The z with log P(Z > z) = log_tail, however small that is. */
double fid_normal_from_log_tail(double log_tail);

#endif
