#include "maths/normal.h"

#include "maths/scalar.h"
#include "maths/vector.h"

/* Down to here the tail is an ordinary double, and GSL's quantile is exact to rounding. */
#define SMALLEST_LOG_TAIL (-690.0)

void fid_normal_above_each(double *values, size_t count, double sign)
{
    for (size_t i = 0; i < count; i++)
        values[i] *= sign * M_SQRT1_2;
    fid_erfc_each(values, count);
    for (size_t i = 0; i < count; i++)
        values[i] *= 0.5;
}

double fid_normal_between(double low, double high)
{
    return low > 0 ? fid_normal_above(low) - fid_normal_above(high)
                   : fid_normal_above(-high) - fid_normal_above(-low);
}

double fid_normal_from_log_tail(double log_tail)
{
    if (log_tail > SMALLEST_LOG_TAIL)
        return -fid_normal_quantile(exp(log_tail));
    /* P(Z > z) = phi(z) / z * (1 - 1/z^2 + 3/z^4 - ...), solved by iteration; each pass gains a
     * factor of z^2, which is over 1,000 here. */
    double z = sqrt(-2 * log_tail);
    for (int pass = 0; pass < 4; pass++) {
        double v = 1 / (z * z), series = 1 - v * (1 - 3 * v * (1 - 5 * v));
        z = sqrt(-2 * (log_tail + FID_LOG_SQRT_2PI + log(z / series)));
    }
    return z;
}
