/* The regularised incomplete gamma function in logs, from whichever tail is smaller. */
#include "maths/chi_square.h"

#include "maths/fraction.h"
#include "maths/normal.h"
#include "maths/root.h"
#include "maths/scalar.h"

#include <float.h>

/* gamma(a, x) = x^a e^-x times this series (DLMF 8.7.1). */
static double lower_series(double a, double x)
{
    double term = 1 / a, sum = term;
    for (int k = 1; term > 1e-16 * sum; k++) {
        term *= x / (a + k);
        sum += term;
    }
    return sum;
}

/* Gamma(a, x) = x^a e^-x divided by Legendre's fraction. */
static double upper_fraction(double a, double x)
{
    fid_fraction_t fraction = fid_fraction_start(x + 1 - a);
    for (int k = 1; k < FID_FRACTION_MAX_TERMS; k++)
        if (fid_fraction_add(&fraction, k * (a - k), x + 2 * k + 1 - a))
            break;
    return fraction.value;
}

double fid_chi_square_to_z(double statistic, double df)
{
    double a = df / 2, x = fid_max(statistic / 2, DBL_MIN);
    double log_front = a * log(x) - x - fid_log_gamma(a);
    if (x < a + 3)
        return -fid_normal_from_log_tail(fid_min(log_front + log(lower_series(a, x)), -1e-16));
    return fid_normal_from_log_tail(log_front - log(upper_fraction(a, x)));
}

typedef struct {
    double z, df;
} target_t;

static double score_excess(const void *context, double chi)
{
    const target_t *target = context;
    return fid_chi_square_to_z(chi * chi, target->df) - target->z;
}

double fid_chi_from_z(double z, double df)
{
    /* Chi lies within about |z| of sqrt(df), as its tails are no heavier than the normal's. */
    double centre = sqrt(df), reach = fabs(z) + 1;
    return fid_root(score_excess, &(target_t){z, df}, fid_max(centre - reach, 0), centre + reach,
                    1e-12);
}
