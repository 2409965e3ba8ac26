#include "maths/vector.h"

#include "maths/libmvec.h"
#include "maths/scalar.h"

#include <string.h>

#ifdef IN_LIBMVEC
IN_LIBMVEC double exp(double);
IN_LIBMVEC double expm1(double);
IN_LIBMVEC double log(double);
IN_LIBMVEC double log1p(double);
IN_LIBMVEC double erfc(double);
#endif

/* libmvec's last bits differ from libm's, so the tail is padded and goes the same way. */
#define DEFINE_EACH(name, function)                                                                \
    FID_VECTORISED static void name##_lanes(double *values, size_t groups)                         \
    {                                                                                              \
        for (size_t group = 0; group < groups; group++, values += FID_LANES) {                     \
            _Pragma("omp simd") for (size_t i = 0; i < FID_LANES; i++) values[i] =                 \
                function(values[i]);                                                               \
        }                                                                                          \
    }                                                                                              \
    void name(double *values, size_t count)                                                        \
    {                                                                                              \
        apply(name##_lanes, values, count);                                                        \
    }

static inline void apply(void (*lanes)(double *, size_t), double *values, size_t count)
{
    size_t left = count % FID_LANES;
    lanes(values, count / FID_LANES);
    if (left == 0)
        return;
    double tail[FID_LANES];
    fid_fill(tail, FID_LANES, 1);
    memcpy(tail, values + count - left, left * sizeof *tail);
    lanes(tail, 1);
    memcpy(values + count - left, tail, left * sizeof *tail);
}

/* Past this exp overflows or goes subnormal, and libmvec falls back to slow scalar code. */
#define LOGIT_LIMIT 700.0

static inline double logistic(double logit)
{
    double value = 1 / (1 + exp(-fid_clamp(logit, -LOGIT_LIMIT, LOGIT_LIMIT)));
    return logit <= -LOGIT_LIMIT ? 0 : value;
}

DEFINE_EACH(fid_exp_each, exp)
DEFINE_EACH(fid_expm1_each, expm1)
DEFINE_EACH(fid_log_each, log)
DEFINE_EACH(fid_log1p_each, log1p)
DEFINE_EACH(fid_erfc_each, erfc)
DEFINE_EACH(fid_logistic_each, logistic)

FID_VECTORISED void fid_log_add_each(double *values, double *others, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        double gap = fabs(values[i] - others[i]);
        values[i] = fid_max(values[i], others[i]);
        others[i] = -fid_min(gap, 50);
    }
    fid_exp_each(others, count);
    fid_log1p_each(others, count);
    fid_add_scaled(values, 1, others, count);
}
