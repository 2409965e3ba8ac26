/* The hierarchical distribution (the paper's equation 4): mass psi at the null value, and the rest
 * spread as the row's confidence distribution C. Every method makes its sets here.
 *
 * An effect is written as its normal score u = Phi^-1(C(effect)). The null value has u = -z, so
 * nothing here depends on the row's units or df. */
#ifndef FID_SETS_H
#define FID_SETS_H

#include "input/plan.h"
#include "maths/normal.h"

/* Stands for the null value itself, which must come back exactly. */
#define FID_AT_NULL NAN

/* The quantile of C alone. */
static inline double fid_set_ordinary_quantile(fid_tail_t tail)
{
    return tail.below <= 0.5 ? fid_normal_quantile(tail.below) : -fid_normal_quantile(tail.above);
}

/* `sides` is the probability of a real effect below the null value, and of one above it. */
static inline double fid_set_quantile(fid_tail_t tail, double null_mass, fid_tail_t sides)
{
    if (tail.below == 0 || tail.above == 0)
        return fid_set_ordinary_quantile(tail);
    if (tail.below < sides.below)
        return fid_normal_quantile(tail.below / (1 - null_mass));
    if (tail.above < sides.above)
        return -fid_normal_quantile(tail.above / (1 - null_mass));
    return FID_AT_NULL;
}

/* The probability of C that a highest-density set leaves out; NaN if the null value is all of it.
 */
static inline double fid_set_excluded(double level, double null_mass)
{
    return null_mass < level ? (1 - level) / (1 - null_mass) : NAN;
}

#endif
