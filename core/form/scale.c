#include "form/scale.h"

#include "maths/scalar.h"

const char *const fid_scale_names[] = {"log", "ratio", "lift", "rate", NULL};
const char *const fid_effect_names[] = {"ratio", "difference", "odds-ratio", NULL};
const char *const fid_kind_names[] = {"statistic", "estimate", "ratio", "odds-ratio", "rate", NULL};

double fid_scale_in(fid_scale_t scale, double value)
{
    return scale == FID_SCALE_RATIO  ? log(value)
           : scale == FID_SCALE_LIFT ? log1p(value)
           : scale == FID_SCALE_RATE ? log(value) - log1p(-value)
                                     : value;
}

double fid_scale_out(fid_scale_t scale, double value)
{
    return scale == FID_SCALE_RATIO  ? exp(value)
           : scale == FID_SCALE_LIFT ? expm1(value)
           : scale == FID_SCALE_RATE ? fid_logistic(value)
                                     : value;
}
