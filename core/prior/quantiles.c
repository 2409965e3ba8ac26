/* Solves log G(q) = log tail, where G is the tail of the posterior's normal terms, by steps that
 * use three derivatives, within a bracket. A lower end is the upper end of the mirror image.
 *
 * This is most of a row's cost. Its terms are worked out in single precision, which takes a third
 * of the time and moves a quantile by about 1e-7 standard errors. */
#include "prior/quantiles.h"

#include "maths/libmvec.h"
#include "maths/normal.h"
#include "maths/vector.h"

#ifdef IN_LIBMVEC
IN_LIBMVEC float expf(float);
IN_LIBMVEC float erfcf(float);
#endif

enum { MOST_STEPS = 80 };

/* erfc of this is 1e-29; its products must stay normal numbers. */
#define FAR 8.0F
#define LEAST_TAIL 1e-22

typedef struct {
    size_t count;
    double origin; /* the centres are measured from it, so that they keep their digits */
    double mass, sd, most_precision;
    float *restrict weight, *restrict centre;
    float *restrict scale;                    /* 1 / (sd sqrt 2) */
    float *restrict scores, *restrict values; /* room */
} mixture_t;

typedef struct {
    double tail, density[3]; /* and its first two derivatives */
} local_t;

/* Tells the compiler that a loop needs no scalar ending. */
static inline size_t whole_lanes(size_t count)
{
    return count / FID_LANES * FID_LANES;
}

static inline void load(mixture_t *mixture, const fid_posterior_t *posterior)
{
    size_t count = mixture->count = whole_lanes(posterior->count);
    double mass = 1e-300, sum = 0, spread = 0, most = 0;
#pragma omp simd reduction(+ : mass, sum) reduction(max : most)
    for (size_t k = 0; k < count; k++) {
        mass += posterior->weight[k];
        sum += posterior->weight[k] * posterior->centre[k];
        most = fid_max(most, posterior->precision[k]);
    }
    double origin = sum / mass;
#pragma omp simd reduction(+ : spread)
    for (size_t k = 0; k < count; k++) {
        float centre = mixture->centre[k] = (float)(posterior->centre[k] - origin);
        float scale = mixture->scale[k] = (float)(M_SQRT1_2 * posterior->precision[k]);
        float weight = mixture->weight[k] = (float)posterior->weight[k];
        spread += weight * (centre * centre + 0.5F / (scale * scale));
    }
    mixture->origin = origin;
    mixture->mass = mass;
    mixture->sd = sqrt(spread / mass);
    mixture->most_precision = most;
}

static inline double tail_at(const mixture_t *mixture, double side, double value)
{
    float from = (float)(side * value - mixture->origin);
    float *restrict scores = mixture->scores, *restrict tails = mixture->values;
    size_t count = whole_lanes(mixture->count);
    for (size_t k = 0; k < count; k++) {
        float score = (float)side * (from - mixture->centre[k]) * mixture->scale[k];
        scores[k] = score > FAR ? FAR : score < -FAR ? -FAR : score;
    }
#pragma omp simd simdlen(FID_LANES)
    for (size_t k = 0; k < count; k++)
        tails[k] = mixture->weight[k] * erfcf(scores[k]);
    double tail = 0;
#pragma omp simd reduction(+ : tail)
    for (size_t k = 0; k < count; k++)
        tail += tails[k];
    return tail / 2;
}

static inline local_t look_at(const mixture_t *mixture, double side, double value)
{
    float *restrict scores = mixture->scores, *restrict heights = mixture->values;
    size_t count = whole_lanes(mixture->count);
    double tail = tail_at(mixture, side, value), density = 0, slope = 0, bend = 0;
#pragma omp simd simdlen(FID_LANES)
    for (size_t k = 0; k < count; k++)
        heights[k] = mixture->weight[k] * mixture->scale[k] * expf(-scores[k] * scores[k]);
#pragma omp simd reduction(+ : density, slope, bend)
    for (size_t k = 0; k < count; k++) {
        float steep = heights[k] * mixture->scale[k];
        density += heights[k];
        slope -= steep * scores[k];
        bend += steep * mixture->scale[k] * (2 * scores[k] * scores[k] - 1);
    }
    return (local_t){tail, {density * (M_2_SQRTPI / 2), slope * M_2_SQRTPI, bend * M_2_SQRTPI}};
}

/* The step to the root, from the inverse of log G's cubic. It is the last if that has converged. */
static inline double step_from(const mixture_t *mixture, local_t here, double tail, bool *is_last)
{
    double hazard = here.density[0] / here.tail, slope = here.density[1] / here.density[0];
    double excess = log(here.tail / tail), newton = excess / hazard;
    double second = -(slope + hazard) / 2 * newton;
    double third = -(here.density[2] / here.density[0] + hazard * (3 * slope + 2 * hazard)) / 6 *
                   newton * newton;
    /* A longer step could pass over a narrow term that the derivatives did not feel. */
    double close = fabs(newton) * mixture->most_precision < 1.5 ? 0.1 : 0.01;
    *is_last = fabs(excess) < 4 * close && fabs(second) < close && fabs(third) < close / 8;
    if (fabs(second) < 0.25 && fabs(third) < 0.1)
        return newton * (1 + second + 2 * second * second + third);
    return newton / fid_clamp(1 - second, 0.5, 2);
}

static inline double solve(const mixture_t *mixture, double side, double tail, double low,
                           double high)
{
    double guess = side * mixture->origin -
                   mixture->sd * fid_normal_quantile(fid_min(tail / mixture->mass, 0.99));
    double value = fid_clamp(guess, low, high), stride = 2 * mixture->sd;
    for (int pass = 0; pass < MOST_STEPS && high - low > 1e-6 * mixture->sd; pass++) {
        local_t here = look_at(mixture, side, value);
        *(here.tail > tail ? &low : &high) = value;
        bool is_last = false;
        double step = step_from(mixture, here, tail, &is_last);
        if (is_last)
            return fid_clamp(value + step, low, high);
        value += fid_clamp(step, -stride, stride);
        stride *= fabs(step) < stride ? 1 : 2;
        if (!(value > low && value < high))
            value = isinf(high) ? low + stride : isinf(low) ? high - stride : (low + high) / 2;
    }
    return value;
}

FID_VECTORISED void fid_posterior_quantiles(const fid_posterior_t *posterior, const double *below,
                                            const double *above, size_t count, double *out)
{
    float room[5][posterior->count];
    mixture_t mixture = {.weight = room[0], room[1], room[2], room[3], room[4]};
    load(&mixture, posterior);
    double lean = mixture.origin > 0 ? -1 : 1, smaller = tail_at(&mixture, lean, 0);
    for (size_t k = 0; k < count; k++) {
        double side = above[k] < below[k] ? 1 : -1, tail = fid_min(above[k], below[k]);
        double past_null = side == lean ? smaller : mixture.mass - smaller, value = 0;
        if (tail == 0)
            value = INFINITY;
        else if (fid_max(tail, LEAST_TAIL) < past_null)
            value = solve(&mixture, side, fid_max(tail, LEAST_TAIL), 0, INFINITY);
        else if (tail > past_null + posterior->null_mass)
            value = solve(&mixture, side, fid_max(tail - posterior->null_mass, LEAST_TAIL),
                          -INFINITY, 0);
        out[k] = value == 0 ? 0 : side * value;
    }
}
