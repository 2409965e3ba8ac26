/* The four-point Gauss-Legendre rule on [0, 1], exact up to degree 7. */
#ifndef FID_GAUSS_H
#define FID_GAUSS_H

#include "maths/scalar.h"

#include <stddef.h>

enum { FID_GAUSS_POINTS = 4 };

static const double fid_gauss_nodes[FID_GAUSS_POINTS] = {0.06943184420297371, 0.33000947820757187,
                                                         0.6699905217924281, 0.9305681557970262};
static const double fid_gauss_weights[FID_GAUSS_POINTS] = {
    0.17392742256872692, 0.32607257743127305, 0.32607257743127305, 0.17392742256872692};

/* Puts bins' edges off round numbers, so that a change of units moves no typed value across one. */
#define FID_OFF_ROUND 1.00071237

/* The points that keep a bin's weight, mean, variance and skew: one or two, as it returns. The sums
 * are of powers of the offset from the bin's centre, and the bin is one unit wide. */
static inline size_t fid_gauss_pair(double weight, double first, double second, double third,
                                    double offsets[2], double weights[2])
{
    double mean = first / weight, variance = second / weight - mean * mean;
    offsets[0] = mean;
    weights[0] = weight;
    if (variance < 1e-11)
        return 1;
    double skew = third / weight - mean * (3 * variance + mean * mean);
    double lean = fid_clamp(skew / variance, -1, 1) / 2, half = sqrt(variance + lean * lean);
    offsets[0] = mean + lean - half;
    offsets[1] = mean + lean + half;
    weights[0] = weight * (1 + lean / half) / 2;
    weights[1] = weight * (1 - lean / half) / 2;
    return 2;
}

#endif
