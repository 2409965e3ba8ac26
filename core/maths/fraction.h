/* A continued fraction b0 + a1/(b1 + a2/(b2 + ...)), by the forward recurrence of its numerators
 * and denominators (Wallis). */
#ifndef FID_FRACTION_H
#define FID_FRACTION_H

#include <math.h>
#include <stdbool.h>

enum { FID_FRACTION_MAX_TERMS = 2000 };

typedef struct {
    double value;                  /* the latest numerator; its denominator is scaled to 1 */
    double numerator, denominator; /* the ones before */
} fid_fraction_t;

static inline fid_fraction_t fid_fraction_start(double b0)
{
    return (fid_fraction_t){b0, 1, 0};
}

/* Adds the term a/b, and says whether the value has stopped moving. */
static inline bool fid_fraction_add(fid_fraction_t *fraction, double a, double b)
{
    double scale = 1 / (b + a * fraction->denominator), before = fraction->value;
    fraction->value = (b * before + a * fraction->numerator) * scale;
    fraction->numerator = before * scale;
    fraction->denominator = scale;
    return fabs(fraction->value - before) <= 1e-14 * fabs(before);
}

#endif
