/* The bumps are too wide to measure a small spread about a large mean, and in a short table the
 * pseudo-counts spread them further. So a whole table's moments come from the random-effects model,
 * as in a meta-analysis: y_i = t_i / u_i has mean m and variance tau^2 + noise / u_i^2. tau^2 is by
 * restricted maximum likelihood. Its limits are where the weighted sum of squares Q meets its
 * chi-square quantiles, on fewer df if the residuals are heavy-tailed. A table
 * that was cut, or a t on few df, needs the prior's own likelihood, and gets the prior's moments.
 */
#include "prior/moments.h"

#include "maths/chi_square.h"
#include "maths/root.h"
#include "maths/student.h"
#include "maths/vector.h"

#include <string.h>

#define LEAST_DF 20.0
/* Half the gap between the values of se_power that are tried. Where effects seem to grow with se,
 * the limits allow for that much error in it. */
#define POWER_DOUBT 0.25

typedef struct {
    const fid_bins_t *bins;
    double *y, *variance; /* in typical standard errors, and less their dependence on se */
    double *precision;    /* room */
    double typical;       /* the harmonic mean of the variances */
    double target;        /* for Q; NaN for the restricted likelihood's own equation */
} pooling_t;

typedef struct {
    double weight, mean, q, kurtosis;
    double score_ratio; /* 1 where the restricted likelihood is flat, and less beyond */
} pooled_t;

FID_VECTORISED static pooled_t pool(const pooling_t *pooling, double tau2)
{
    const fid_bins_t *bins = pooling->bins;
    double origin = pooling->y[0], total = 0, sum = 0, q = 0, fourth = 0, squared_weights = 0,
           pull = 0;
#pragma omp simd reduction(+ : total, sum)
    for (size_t i = 0; i < bins->count; i++) {
        pooling->precision[i] = 1 / (tau2 + pooling->variance[i]);
        double weight = bins->weight[i] * pooling->precision[i];
        total += weight;
        sum += weight * (pooling->y[i] - origin);
    }
    double mean = origin + sum / total;
#pragma omp simd reduction(+ : q, fourth, squared_weights, pull)
    for (size_t i = 0; i < bins->count; i++) {
        double precision = pooling->precision[i], offset = pooling->y[i] - mean;
        double square = offset * offset * precision;
        q += bins->weight[i] * square;
        fourth += bins->weight[i] * square * square;
        squared_weights += bins->weight[i] * precision * precision;
        pull += bins->weight[i] * square * precision;
    }
    pooled_t pooled = {.weight = total, .mean = mean, .q = q};
    pooled.kurtosis = fourth * bins->total / fid_max(pooled.q * pooled.q, 1e-300);
    pooled.score_ratio = (pull + squared_weights / pooled.weight) / pooled.weight;
    return pooled;
}

/* Against log(1 + tau^2 / typical), this is nearly a straight line. */
static double shortfall(const void *context, double log_inflation)
{
    const pooling_t *pooling = context;
    pooled_t pooled = pool(pooling, pooling->typical * expm1(log_inflation));
    return -log(fid_max(fid_or(pooled.q / pooling->target, pooled.score_ratio), 1e-300));
}

static double solve(pooling_t pooling, double target)
{
    pooling.target = target;
    return pooling.typical * expm1(fid_root(shortfall, &pooling, 0, 100, 1e-8));
}

typedef struct {
    double mean, square; /* of an effect of b = 1, over the rows, in typical standard errors */
} units_t;

/* Each bin's se to this power. */
static void raise_se(const fid_bins_t *bins, double power, double *out)
{
    for (size_t i = 0; i < bins->count; i++)
        out[i] = power * fid_limited_log_se(bins->rows[i].log_se);
    fid_exp_each(out, bins->count);
}

static units_t units_of(const fid_bins_t *bins, double se_power, double *room)
{
    double sum = 0, squares = 0;
    raise_se(bins, se_power, room);
    for (size_t i = 0; i < bins->count; i++) {
        /* An estimated se is right in its square, and so too small on average. */
        sum += bins->weight[i] * room[i] * (1 + se_power / 4 / fid_max(bins->rows[i].df, 1));
        squares += bins->weight[i] * room[i] * room[i];
    }
    return (units_t){sum / bins->total, squares / bins->total};
}

static double sd_of(units_t units, double mean, double variance)
{
    return sqrt(fid_max(variance, 0) * units.square +
                mean * mean * fid_max(units.square * (1 - 1e-9) - units.mean * units.mean, 0));
}

/* The quantile of a chi-square over its df. */
static double relative_quantile(double z, double df)
{
    if (df > FID_MAX_CHI_SQUARE_DF)
        return 1 + z * sqrt(2 / df);
    return pow(fid_chi_from_z(z, df), 2) / df;
}

static fid_effect_moments_t from_rows(const fid_learnt_t *learnt, const fid_bins_t *bins,
                                      double se_power, double critical, double *room)
{
    const fid_prior_t *prior = &learnt->model.prior;
    double noise = fid_prior_sure_noise(prior);
    units_t units = units_of(bins, se_power, room);
    pooling_t pooling = {bins, room, room + bins->count, room + 2 * bins->count, 0, 0};
    raise_se(bins, 1 - se_power, room);
    for (size_t i = 0; i < bins->count; i++) {
        double inverse_u = room[i], inverse_df = 1 / bins->rows[i].df;
        pooling.y[i] = bins->rows[i].t * inverse_u * (1 - 0.75 * inverse_df);
        pooling.variance[i] = noise * inverse_u * inverse_u / (1 - 2 * inverse_df);
    }
    pooling.typical = bins->total / pool(&pooling, 0).weight;
    double df = rint(bins->total) - 1, tau2 = df > 0 ? solve(pooling, NAN) : 0;
    pooled_t pooled = pool(&pooling, tau2);
    double mean = pooled.mean, centre = units.mean * mean;
    if (df < 1)
        return (fid_effect_moments_t){{centre, -INFINITY, INFINITY}, {NAN, 0, INFINITY}};

    /* An error that the rows share does not average out. */
    double margin =
        fid_student_from_z(critical, fid_min(df, 1e9)) *
        sqrt(units.mean * units.mean * fid_max(pooled.q / df, 1) / pooled.weight + (1 - noise));
    double effective_df = fid_max(df * 2 / fid_max(pooled.kurtosis - 1, 2), 1);
    double least = solve(pooling, df * relative_quantile(critical, effective_df));
    double most = solve(pooling, df * relative_quantile(-critical, effective_df));
    return (fid_effect_moments_t){{centre, centre - margin, centre + margin},
                                  {sd_of(units, mean, tau2),
                                   sd_of(units, mean, fid_min(least, tau2)),
                                   sd_of(units, mean, fid_max(most, tau2))}};
}

static fid_effect_moments_t from_prior(const fid_learnt_t *learnt, const fid_doubt_t *doubt,
                                       double critical, double *room)
{
    const fid_prior_t *prior = &learnt->model.prior;
    units_t units = units_of(&learnt->bins, prior->se_power, room);
    double values[FID_MAX_COMPONENTS], mean, variance, doubt_of_mean, doubt_of_variance;
    memcpy(values, prior->components.mean, doubt->size * sizeof *values);
    fid_doubt_means(doubt, prior, values, 1, &mean, &doubt_of_mean);
    for (size_t j = 0; j < doubt->size; j++)
        values[j] = prior->components.variance[j] + pow(prior->components.mean[j] - mean, 2);
    fid_doubt_means(doubt, prior, values, 1, &variance, &doubt_of_variance);

    /* The bumps overstate a spread by up to their own width and by what the rows cannot rule out,
     * which falls as the fourth root of their number. */
    double blur = pow(prior->components.step * mean, 2) + 10 / sqrt(learnt->bins.total);
    double centre = units.mean * mean, margin = critical * units.mean * sqrt(doubt_of_mean);
    double spread = critical * sqrt(doubt_of_variance);
    return (fid_effect_moments_t){{centre, centre - margin, centre + margin},
                                  {sd_of(units, mean, variance),
                                   sd_of(units, mean, variance - spread - blur),
                                   sd_of(units, mean, variance + spread)}};
}

static fid_estimate_t times(fid_estimate_t estimate, double unit)
{
    return (fid_estimate_t){unit * estimate.estimate, unit * estimate.lower, unit * estimate.upper};
}

static fid_estimate_t widen(fid_estimate_t estimate, fid_estimate_t other)
{
    return (fid_estimate_t){estimate.estimate, fid_min(estimate.lower, other.lower),
                            fid_max(estimate.upper, other.upper)};
}

fid_status_t fid_effect_moments(const fid_learnt_t *learnt, const fid_doubt_t *doubt,
                                double critical, const fid_work_t *work,
                                fid_effect_moments_t *moments)
{
    double few = 0, log_typical = learnt->model.prior.log_typical_se;
    for (size_t i = 0; i < learnt->bins.count; i++)
        few += learnt->bins.rows[i].df < LEAST_DF;
    bool is_pooled = learnt->is_whole && few == 0;
    fid_bins_t bins = learnt->bins;
    if (is_pooled)
        FID_TRY(fid_bins_make(&learnt->estimates, log_typical, &learnt->extent, FID_NARROW_SE_BIN,
                              work, &bins));
    double *room = FID_TAKE(work->scratch, double, 3 * bins.count);
    FID_TRY(fid_work_memory(work));
    if (is_pooled) {
        double se_power = learnt->model.prior.se_power;
        *moments = from_rows(learnt, &bins, learnt->depends_on_se ? se_power : 0, critical, room);
        for (int side = -1; side <= 1 && se_power > POWER_DOUBT; side += 2) {
            fid_effect_moments_t other =
                from_rows(learnt, &bins, fid_min(se_power + side * POWER_DOUBT, 1), critical, room);
            *moments = (fid_effect_moments_t){widen(moments->mean, other.mean),
                                              widen(moments->sd, other.sd)};
        }
    } else {
        *moments = from_prior(learnt, doubt, critical, room);
    }
    double unit = learnt->estimates.null_sd * exp(log_typical);
    *moments = (fid_effect_moments_t){times(moments->mean, unit), times(moments->sd, unit)};
    return FID_OK;
}
