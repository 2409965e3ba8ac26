/* k = 1.1 / var(z), kept within [1/2, 1].
 *
 * The mixture reads an error that the rows share as "every effect is real". Such an error moves the
 * rows together, and cannot make them differ by more than their noise, as real effects do. Each
 * variance below is on a scale where that noise alone gives 1. */
#include "score/q_floor.h"

#define MARGIN 1.1

typedef struct {
    double sum, squares;
} sums_t;

static double floor_of(double variance)
{
    return variance > MARGIN ? fid_max(MARGIN / variance, 0.5) : 1;
}

/* The variance of |d + noise| for the shared d that gives this mean, to within 0.01. */
static double noise_of_sizes(double mean)
{
    return 1 - M_2_PI * exp(-1.6 * fid_max(mean - sqrt(M_2_PI), 0));
}

/* Without a sign, or with only the tail that truncation left, a row has just a size: the |z| with
 * the same p-value among the rows that were sent. */
static double size_of(const fid_cut_t *cut, double z)
{
    double p = z;
    fid_cut_p_values(cut, &p, 1);
    return p < 1e-300 ? fabs(z) : -fid_normal_quantile(p / 2);
}

/* As nulls that fell short of the cut. */
static void add_unseen(const fid_cut_t *cut, bool sizes, sums_t *sums)
{
    bool two_sided = sizes || cut->alternative == FID_TWO_SIDED;
    double score = sizes ? size_of(cut, cut->score) : cut->score;
    double peak = exp(-FID_LOG_SQRT_2PI), edge = peak * exp(-score * score / 2);
    double mass = fid_normal_between(two_sided ? 0 : -INFINITY, score);
    double mean = sizes ? peak - edge : two_sided ? 0 : -fid_towards(cut->alternative, edge);
    sums->sum += cut->unseen * mean / mass;
    sums->squares += cut->unseen * (1 - score * edge / mass);
}

double fid_q_floor_of_sample(const fid_study_t *study)
{
    const fid_kernel_t *kernel = &study->mixture->kernel;
    const fid_points_t *points = &study->mixture->points;
    const fid_cut_t *cut = &study->plan->cut;
    bool sizes = !fid_kernel_has_sign(kernel) || fid_cut_truncates(cut);
    sums_t sums = {0};
    for (size_t i = 0; i < points->count; i++) {
        if (points->position[i] == kernel->unseen) {
            add_unseen(cut, sizes, &sums);
            continue;
        }
        double z = fid_kernel_z(kernel, points->position[i], points->df[i]);
        z = sizes ? size_of(cut, z) : z;
        sums.sum += points->weight[i] * z;
        sums.squares += points->weight[i] * z * z;
    }
    if (points->total < 2)
        return 1;
    double mean = sums.sum / points->total;
    double variance = (sums.squares - sums.sum * mean) / (points->total - 1);
    return floor_of(sizes ? variance / noise_of_sizes(mean) : variance);
}

/* A fit of version 1 has no k, so the variance of its own mixture stands in. */
double fid_q_floor_of_fit(const fid_mixture_t *stored)
{
    const fid_fit_t *fit = &stored->fit;
    if (!isnan(fit->q_floor))
        return fit->q_floor;
    double rest = fid_split_of(fit->mle.logit_pi0).rest, mean = 0, square = 0;
    for (size_t j = 0; j < fit->locations.count; j++) {
        mean += rest * fit->mle.weights[j] * fit->locations.values[j];
        square += rest * fit->mle.weights[j] * fit->locations.values[j] * fit->locations.values[j];
    }
    return floor_of(1 + square - mean * mean);
}
