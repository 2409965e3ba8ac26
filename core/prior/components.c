/* Given component j, a row's normal statistic is N(m, V), with m = u mean_j and
 * V = noise + u^2 variance_j. With df it is t w that is normal, where df w^2 is chi-square. In
 * y = log w the likelihood is then the integral of exp(psi) / sqrt(V), with
 *
 *     psi(y) = (df + 1) y - df (w^2 - 1) / 2 - (t w - m)^2 / (2 V).
 *
 * A large t pins w down far more tightly than the chi-square does, and in a different place for
 * each component. So each gets a trapezoid rule of its own, about its own peak. */
#include "prior/components.h"

#include "maths/scalar.h"
#include "maths/vector.h"

/* A stored fit holds only weights, so these constants are part of its format. They were chosen by
 * simulation, for the best interval score and shrunk that keep 94% coverage in every population. */
#define SD_PER_GAP 0.55
#define POINT_PSEUDO_COUNT 0.17
/* Pseudo-counts for each unit of b, nearly flat up to FLAT_REACH. What a reach of SMALL_REACH would
 * leave out stands for large effects. */
#define FLAT_DENSITY 0.52
#define FLAT_REACH 5.5
#define SMALL_REACH 1.4
/* And more for each bump near 0, where the data say least. */
#define CENTRE_PSEUDO_COUNT 0.19
#define CENTRE_VARIANCE 2.5
/* From about this bump on the steps lengthen, so that 63 a side cover any row. */
#define STRETCH_FROM 44.0
/* A term this far below its peak counts as 0, which keeps its square a normal number. */
#define LEAST_EXPONENT (-300.0)

static inline double stretch(double j)
{
    return (j / STRETCH_FROM) * (j / STRETCH_FROM) * (j / STRETCH_FROM) * (j / STRETCH_FROM);
}

FID_VECTORISED void fid_components_init(fid_components_t *components, double finest, double step,
                                        double reach, size_t least)
{
    size_t half = FID_LANES / 2; /* the bumps of one side, and the middle one */
    for (double far = asinh(reach / finest); 2 * half < FID_MAX_COMPONENTS; half += FID_LANES / 2)
        if (2 * half >= least && step * (double)(half - 1) * (1 + stretch((double)half - 1)) > far)
            break;
    double growth[FID_MAX_COMPONENTS / 2], centre[FID_MAX_COMPONENTS / 2];
    double mean[FID_MAX_COMPONENTS / 2];
    for (int j = 0; j < (int)half; j++)
        growth[j] = step * j * (1 + stretch(j));
    fid_exp_each(growth, half);
    for (size_t j = 0; j < half; j++) {
        mean[j] = finest * (growth[j] - 1 / growth[j]) / 2;
        centre[j] = fid_max(-mean[j] * mean[j] / 2 / CENTRE_VARIANCE, LEAST_EXPONENT);
    }
    fid_exp_each(centre, half);

    double edge = 0, at_centre = CENTRE_PSEUDO_COUNT * sqrt(step / FID_WIDEST_STEP);
    for (size_t j = 0; j < half; j++) {
        double gap = step * (1 + 5 * stretch((double)j)) * (finest * growth[j] - mean[j]);
        double flat = FLAT_DENSITY / (1 + mean[j] * mean[j] / (FLAT_REACH * FLAT_REACH));
        double small = FLAT_DENSITY / (1 + mean[j] * mean[j] / (SMALL_REACH * SMALL_REACH));
        size_t left = half - j, right = half + j;
        components->mean[left] = -mean[j];
        components->mean[right] = mean[j];
        components->variance[left] = components->variance[right] =
            SD_PER_GAP * gap * SD_PER_GAP * gap;
        components->pseudo_count[left] = components->pseudo_count[right] =
            gap * flat + at_centre * centre[j];
        components->large[left] = components->large[right] = gap * (flat - small);
        edge = mean[j] + gap / 2;
    }
    components->mean[0] = components->variance[0] = components->large[0] = 0;
    components->pseudo_count[0] = POINT_PSEUDO_COUNT;
    components->large_beyond = 2 * FLAT_DENSITY * FLAT_REACH * atan(FLAT_REACH / edge);
    components->large_factor = 1;
    components->finest = finest;
    components->step = step;
    components->count = 2 * half;
}

void fid_components_scale_large(fid_components_t *components, double factor)
{
    for (size_t j = 0; j < components->count; j++) {
        components->pseudo_count[j] += (factor - 1) * components->large[j];
        components->large[j] *= factor;
    }
    components->large_beyond *= factor;
    components->large_factor *= factor;
}

size_t fid_se_ratio_count(double df, double tail)
{
    if (isinf(df))
        return 1;
    size_t side = df >= 100 ? 1 : df >= 15 ? 2 : df >= 4 ? 3 : df >= 2 ? 5 : 7;
    side += tail < 1e-4 ? side : tail < 5e-3 ? (side + 1) / 2 : 0;
    return fid_min_size(2 * side + 1, FID_MAX_SE_RATIOS);
}

typedef struct {
    double mean[FID_MAX_COMPONENTS];      /* m */
    double spread[FID_MAX_COMPONENTS];    /* V - noise */
    double precision[FID_MAX_COMPONENTS]; /* 1 / V */
    double height[FID_MAX_COMPONENTS];    /* its square root */
} marginals_t;

/* Where psi peaks, as log w, and its width there. */
static inline void find_peaks(const marginals_t *marginals, size_t count, fid_row_t row,
                              double *peak, double *width)
{
    for (size_t j = 0; j < count; j++) {
        double a = row.df + row.t * row.t * marginals->precision[j];
        double b = row.t * marginals->mean[j] * marginals->precision[j];
        double sum = fabs(b) + sqrt(b * b + 4 * a * (row.df + 1));
        peak[j] = b > 0 ? sum / (2 * a) : 2 * (row.df + 1) / sum;
        width[j] = 1 / sqrt(a * peak[j] * peak[j] + row.df + 1);
    }
    fid_log_each(peak, count);
}

/* The node x widths from each peak, on a scale that takes out the skew of a log chi-square. Writes
 * w, the part of psi that is the chi-square's, and dy / dx. */
static inline void place_node(const double *peak, const double *width, size_t count, double df,
                              double x, double spacing, double *w, double *exponent, double *factor)
{
    for (size_t j = 0; j < count; j++) {
        double e = width[j] * x;
        exponent[j] = w[j] = peak[j] + e * (1 - e / 3 * (1 - e / 3));
        factor[j] = spacing * width[j] * (1 - e / 3 * (2 - e));
    }
    fid_exp_each(w, count);
    for (size_t j = 0; j < count; j++)
        exponent[j] = (df + 1) * exponent[j] - df * (w[j] * w[j] - 1) / 2;
}

/* One term's likelihood is factor x exp(exponent). `w` is NULL for a normal statistic. */
static inline void add_terms(const marginals_t *marginals, size_t count, double t, const double *w,
                             double *restrict exponent, double *restrict factor,
                             double *restrict total)
{
    for (size_t j = 0; j < count; j++) {
        double miss = (w ? t * w[j] : t) - marginals->mean[j];
        double power = (w ? exponent[j] : 0) - miss * miss * marginals->precision[j] / 2;
        double height = w ? factor[j] * marginals->height[j] : marginals->height[j];
        factor[j] = power > LEAST_EXPONENT ? height : 0;
        exponent[j] = fid_max(power, LEAST_EXPONENT);
    }
    fid_exp_each(exponent, count);
    for (size_t j = 0; j < count; j++) {
        factor[j] *= exponent[j];
        total[j] = (w ? total[j] : 0) + factor[j];
    }
}

static inline void describe_effects(const marginals_t *marginals, size_t count, double t,
                                    double noise, const double *w, double *restrict mean,
                                    double *restrict variance)
{
    for (size_t j = 0; j < count; j++) {
        double kept = marginals->spread[j] * marginals->precision[j], inverse = w ? 1 / w[j] : 1;
        mean[j] = kept * t + noise * marginals->precision[j] * marginals->mean[j] * inverse;
        variance[j] = (kept * noise + (1 - noise)) * inverse * inverse;
    }
}

static inline void mix_over_w(const marginals_t *marginals, size_t count, fid_row_t row,
                              double noise, const fid_terms_t *terms, double *total)
{
    double peak[FID_MAX_COMPONENTS], width[FID_MAX_COMPONENTS], exponent[FID_MAX_COMPONENTS];
    double spare[2][FID_MAX_COMPONENTS], spacing = sqrt(2 * M_PI / (double)terms->ratios);
    find_peaks(marginals, count, row, peak, width);
    fid_fill(total, count, 0);
    for (size_t k = 0, at = 0; k < terms->ratios; k++, at += count) {
        double *w = terms->mean ? terms->ratio + at : spare[0];
        double *factor = terms->mean ? terms->likelihood + at : spare[1];
        double x = spacing * ((double)k - (double)(terms->ratios - 1) / 2);
        place_node(peak, width, count, row.df, x, spacing, w, exponent, factor);
        add_terms(marginals, count, row.t, w, exponent, factor, total);
        if (terms->mean)
            describe_effects(marginals, count, row.t, noise, w, terms->mean + at,
                             terms->variance + at);
    }
}

FID_VECTORISED void fid_components_meet(const fid_components_t *components, fid_row_t row, double u,
                                        double noise, const fid_terms_t *terms, double *total)
{
    size_t count = components->count / FID_LANES * FID_LANES; /* so that loops need no ending */
    marginals_t marginals;
    for (size_t j = 0; j < count; j++) {
        marginals.mean[j] = u * components->mean[j];
        marginals.spread[j] = u * u * components->variance[j];
        marginals.precision[j] = 1 / (noise + marginals.spread[j]);
        marginals.height[j] = sqrt(marginals.precision[j]);
    }
    if (!isinf(row.df)) {
        mix_over_w(&marginals, count, row, noise, terms, total);
        return;
    }
    double exponent[FID_MAX_COMPONENTS], spare[FID_MAX_COMPONENTS];
    add_terms(&marginals, count, row.t, NULL, exponent, terms->mean ? terms->likelihood : spare,
              total);
    if (!terms->mean)
        return;
    describe_effects(&marginals, count, row.t, noise, NULL, terms->mean, terms->variance);
    fid_fill(terms->ratio, count, 1);
}

double fid_components_null_likelihood(double t, double df, double noise)
{
    if (isinf(df))
        return exp(-t * t / (2 * noise)) / sqrt(noise);
    double peak = (df + 1) / (df + t * t / noise); /* of w^2 */
    return exp(((df + 1) * log(peak) - 1) / 2) * sqrt(M_PI / ((df + 1) * noise));
}
