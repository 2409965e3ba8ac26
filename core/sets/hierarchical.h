/* The hierarchical distribution (the paper's equation 4): mass psi at the null value, and the rest
 * spread as the row's confidence distribution C. The paper's methods differ only in psi.
 *
 * An effect is written as its normal score u = Phi^-1(C(effect)). The null value has u = -z, so
 * nothing here depends on the row's units or df. */
#ifndef FID_HIERARCHICAL_H
#define FID_HIERARCHICAL_H

#include "sets/block.h"

/* Stands for the null value itself, which must come back exactly. */
#define FID_AT_NULL NAN

/* `sides` is the probability of a real effect below the null value, and of one above it. */
static inline double fid_set_quantile(fid_tail_t tail, double null_mass, fid_tail_t sides)
{
    if (tail.below == 0 || tail.above == 0)
        return fid_tail_score(tail);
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

/* Each writes the wanted fields of its kind, once the block has its null masses and sides. */
void fid_block_intervals(const fid_block_t *block);
void fid_block_ellipsoids(const fid_block_t *block);
void fid_block_moments(const fid_block_t *block);
void fid_block_probabilities(const fid_block_t *block);

#endif
