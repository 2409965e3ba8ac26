/* False position with the scaling of Anderson and Björck (1973), which keeps both ends moving. */
#include "maths/root.h"

#include <math.h>

double fid_root(fid_rising_t *function, const void *context, double low, double high,
                double tolerance)
{
    double older = low, at_older = function(context, low);
    if (at_older >= 0)
        return low;
    double newer = high, at_newer = function(context, high);
    if (at_newer <= 0)
        return high;
    for (int pass = 0; pass < 200 && fabs(newer - older) > tolerance && at_newer != 0; pass++) {
        /* An occasional bisection bounds the work on a function that is far from straight. */
        double share = pass % 8 == 7 ? 0.5 : at_newer / (at_newer - at_older);
        double x = newer + share * (older - newer);
        if (!(fabs(x - newer) > tolerance / 2))
            x = newer + copysign(tolerance / 2, older - newer);
        double at_x = function(context, x);
        if ((at_x > 0) == (at_newer > 0)) {
            double scale = 1 - at_x / at_newer;
            at_older *= scale > 0 ? scale : 0.5;
        } else {
            older = newer;
            at_older = at_newer;
        }
        newer = x;
        at_newer = at_x;
    }
    return newer;
}
