#include "prior/posterior.h"

#include "maths/normal.h"
#include "maths/vector.h"

/* Past this many sd a normal's tail is below 1e-170, and libmvec turns to slow scalar code. */
#define FAR 28.0

/* Keeps the terms that matter. Until then `precision` holds variances. */
static inline void prune(fid_posterior_t *posterior, size_t terms, double least)
{
    size_t kept = 0;
    for (size_t k = 0; k < terms; k++) {
        double weight = posterior->weight[k];
        posterior->weight[kept] = weight;
        posterior->centre[kept] = posterior->centre[k];
        posterior->precision[kept] = posterior->precision[k];
        posterior->ratio[kept] = posterior->ratio[k];
        kept += weight > least;
    }
    for (size_t k = 0; k < kept; k++)
        posterior->precision[k] = 1 / sqrt(posterior->precision[k]);
    posterior->count = kept;
}

/* Mixes in a copy that is moved by the error which the rows may share. In the copy the point is
 * widened to the narrowest bump, so that only the null value has a mass of its own. */
static inline void add_shifted_copy(fid_posterior_t *posterior, double point_sd, double least)
{
    size_t count = posterior->count, end = count;
    double chance = posterior->shift_chance;
    for (size_t k = 0; k <= count; k++) {
        bool is_point = k == count;
        double weight = chance * (is_point ? posterior->null_mass : posterior->weight[k]);
        posterior->weight[end] = weight;
        posterior->centre[end] = (is_point ? 0 : posterior->centre[k]) - posterior->shift;
        posterior->precision[end] = is_point ? 1 / point_sd : posterior->precision[k];
        posterior->ratio[end] = is_point ? 1 : posterior->ratio[k];
        end += weight > least;
    }
    for (size_t k = 0; k < count; k++)
        posterior->weight[k] *= 1 - chance;
    posterior->null_mass *= 1 - chance;
    posterior->count = end;
}

static inline void pad(fid_posterior_t *posterior)
{
    for (; posterior->count % FID_LANES != 0 || posterior->count == 0; posterior->count++) {
        posterior->weight[posterior->count] = posterior->centre[posterior->count] = 0;
        posterior->precision[posterior->count] = posterior->ratio[posterior->count] = 1;
    }
}

/* Turns likelihoods into probabilities, takes the point out of the terms, and finds the moments. */
static inline void weigh(fid_posterior_t *posterior, const double *weight, double density,
                         size_t size, size_t terms)
{
    double scale = 1 / density, spread = 0;
    posterior->null_mass = 0;
    for (size_t at = 0; at < terms; at += size) {
        for (size_t j = 0; j < size; j++)
            posterior->weight[at + j] *= weight[j] * scale;
        posterior->null_mass += posterior->weight[at];
        posterior->weight[at] = 0;
    }
    double mean = fid_dot_padded(posterior->weight, posterior->centre, terms);
#pragma omp simd reduction(+ : spread)
    for (size_t k = 0; k < terms; k++) {
        double offset = posterior->centre[k] - mean;
        spread += posterior->weight[k] * (posterior->precision[k] + offset * offset);
    }
    posterior->mean = mean;
    posterior->variance = spread + posterior->null_mass * mean * mean;
}

FID_VECTORISED void fid_posterior_init(fid_posterior_t *posterior, const fid_prior_t *prior,
                                       fid_row_t row, double tail, double least, double *pull)
{
    size_t size = prior->components.count;
    double u = exp(fid_prior_log_precision(prior, row.log_se));
    double likelihood[FID_MAX_COMPONENTS], others[FID_MAX_COMPONENTS];
    fid_terms_t terms = {fid_se_ratio_count(row.df, tail), posterior->weight, posterior->centre,
                         posterior->precision, posterior->ratio};
    size_t count = terms.ratios * size;
    fid_components_meet(&prior->components, row, u, prior->noise, &terms, likelihood);
    fid_prior_without_row(prior, likelihood, fid_dot_padded(likelihood, prior->weight, size),
                          others);
    weigh(posterior, others, fid_dot_padded(likelihood, others, size), size, count);
    if (pull) {
        fid_fill(pull, size, 0);
        pull[0] = -posterior->null_mass * posterior->mean;
        for (size_t k = 0; k < count; k++)
            pull[k % size] += posterior->weight[k] * (posterior->centre[k] - posterior->mean);
    }

    prune(posterior, count, least);
    posterior->shift = prior->shift * (row.log_se > 0 && !prior->on_z_scale ? exp(-row.log_se) : 1);
    posterior->shift_chance = prior->shift_chance;
    if (posterior->shift != 0 && posterior->shift_chance > 0)
        add_shifted_copy(posterior, fid_min(u * sqrt(prior->components.variance[size / 2]), 0.1),
                         least);
    pad(posterior);
}

/* How far each term's centre is short of `value`, in its own sds over the square root of 2. */
static inline void find_scores(const fid_posterior_t *posterior, double side, double value,
                               double *restrict scores)
{
    for (size_t k = 0; k < posterior->count; k++)
        scores[k] =
            M_SQRT1_2 *
            fid_clamp(side * (value - posterior->centre[k]) * posterior->precision[k], -FAR, FAR);
}

static inline double sum_tails(const fid_posterior_t *posterior, double *scores)
{
    fid_erfc_each(scores, posterior->count);
    return fid_dot_padded(posterior->weight, scores, posterior->count) / 2;
}

FID_VECTORISED double fid_posterior_beyond(const fid_posterior_t *posterior, double side,
                                           double value)
{
    double scores[posterior->count];
    find_scores(posterior, side, value, scores);
    return sum_tails(posterior, scores);
}

double fid_posterior_sd(const fid_posterior_t *posterior)
{
    double chance = posterior->shift_chance;
    return sqrt(posterior->variance + chance * (1 - chance) * posterior->shift * posterior->shift);
}

FID_VECTORISED double fid_posterior_loss(const fid_posterior_t *posterior, double rate)
{
    double scores[posterior->count], heights[posterior->count], loss = 0;
    find_scores(posterior, -1, 0, scores);
    if (rate > 1e-6) { /* E[exp(rate x); x < 0] is a tail of the normal moved by rate sd^2 */
        double below = sum_tails(posterior, scores);
        for (size_t k = 0; k < posterior->count; k++) {
            double sd = rate / posterior->precision[k];
            double score = fid_min(posterior->centre[k] * posterior->precision[k] + sd, FAR);
            scores[k] = fid_max(score, -FAR) * M_SQRT1_2;
            heights[k] = fid_clamp(sd * (score - sd / 2), -700, 700);
        }
        fid_exp_each(heights, posterior->count);
        fid_erfc_each(scores, posterior->count);
        for (size_t k = 0; k < posterior->count; k++)
            loss += posterior->weight[k] * heights[k] * scores[k] / 2;
        return fid_max(below - loss, 0) / rate;
    }
    for (size_t k = 0; k < posterior->count; k++)
        heights[k] = -scores[k] * scores[k];
    fid_exp_each(heights, posterior->count);
    fid_erfc_each(scores, posterior->count);
    for (size_t k = 0; k < posterior->count; k++)
        loss += posterior->weight[k] / 2 *
                (M_2_SQRTPI * M_SQRT1_2 * heights[k] / posterior->precision[k] -
                 posterior->centre[k] * scores[k]);
    return fid_max(loss, 0);
}

/* With df the repeat has its own w, which is taken as normal. The threshold is set so that a null
 * effect replicates at exactly the test's level. */
FID_VECTORISED double fid_posterior_replicates(const fid_posterior_t *posterior, double side,
                                               double critical, double df)
{
    /* 1 + t^2 / (2 df), for the t that has this score (Wallace 1959). */
    double noise = 1 + expm1(fid_min(critical * critical / fid_max(df - 0.5, 0.1), 100)) / 2;
    double threshold = critical * sqrt(noise);
    double scores[posterior->count];
    for (size_t k = 0; k < posterior->count; k++) {
        double w = posterior->ratio[k], sd = w / posterior->precision[k];
        double score = (threshold - side * w * posterior->centre[k]) / sqrt(noise + sd * sd);
        scores[k] = M_SQRT1_2 * fid_clamp(score, -FAR, FAR);
    }
    return sum_tails(posterior, scores) + posterior->null_mass * fid_normal_above(critical);
}
