/* The distribution of the table's true effects, in their own units. */
#include "summary/summary.h"

#include "maths/vector.h"
#include "prior/moments.h"

enum { POINTS = 81 };

/* The density is drawn for all but this share of the effects on each side. */
#define UNPLOTTED 0.005

typedef struct {
    const fid_study_t *study;
    const fid_prior_t *prior;
    fid_doubt_t doubt;
    fid_scale_t scale;
    double null, critical;
    double unit;                      /* the typical se */
    double units[FID_MAX_SE_CLASSES]; /* an effect of b = 1 in each class, beside that */
} effects_t;

static double effect_out(const effects_t *effects, double offset)
{
    return fid_scale_out(effects->scale, effects->null + offset);
}

static void put_moments(const effects_t *effects, fid_effect_moments_t moments, fid_branch_t object)
{
    fid_estimate_t mean = moments.mean, sd = moments.sd;
    double slope = fid_scale_slope(effects->scale, effects->null + mean.estimate);
    fid_put_estimate(object, "mean",
                     (fid_estimate_t){effect_out(effects, mean.estimate),
                                      effect_out(effects, mean.lower),
                                      effect_out(effects, mean.upper)});
    fid_put_estimate(object, "sd",
                     (fid_estimate_t){slope * sd.estimate, slope * sd.lower, slope * sd.upper});
}

/* The share of effects with b above `bound`, at `score` standard deviations of its doubt. */
static double share_above(const effects_t *effects, double bound, double score)
{
    const fid_components_t *components = &effects->prior->components;
    double above[FID_MAX_COMPONENTS] = {bound < 0}, variance = 0;
    for (size_t j = 1; j < components->count; j++)
        above[j] = fid_normal_above((bound - components->mean[j]) / sqrt(components->variance[j]));
    double share = fid_doubt_mean(&effects->doubt, effects->prior, above, &variance);
    return fid_clamp(share + score * sqrt(variance), 0, 1);
}

/* No table can give the sign of effects much smaller than its noise. The limits let them all lie on
 * one side. */
static void put_share_positive(const effects_t *effects, fid_branch_t object)
{
    double unresolved = effects->prior->components.finest;
    fid_put_estimate(object, "share_positive",
                     (fid_estimate_t){share_above(effects, 0, 0),
                                      share_above(effects, unresolved, -effects->critical),
                                      share_above(effects, -unresolved, effects->critical)});
}

/* Where the plot ends on one side: past the bump that reaches the unplotted share. */
static double find_end(const effects_t *effects, double side)
{
    const fid_prior_t *prior = effects->prior;
    const fid_se_classes_t *classes = &effects->study->learnt->classes;
    size_t size = prior->components.count, j = 0;
    double total = 0;
    for (size_t k = 0; k < size; k++)
        total += fid_prior_evidence(prior, k);
    double beyond = 0;
    for (size_t k = 1; k < size && beyond < UNPLOTTED * total; k++) {
        j = side < 0 ? k : size - k;
        beyond += fid_prior_evidence(prior, j) + (j == size / 2 ? fid_prior_evidence(prior, 0) : 0);
    }
    /* The middle class's unit: a few rows with huge standard errors must not set the range. */
    double unit = 1, share = 0;
    for (size_t k = 0; k < classes->count && share < 0.5; k++) {
        unit = effects->units[k];
        share += classes->share[k];
    }
    double end = prior->components.mean[j] + side * 2 * sqrt(prior->components.variance[j]);
    return end * unit;
}

/* Each component's density at x, smoothed by the plot's step so that none falls between points. */
static void densities_at(const effects_t *effects, double x, double step, double *densities)
{
    const fid_components_t *components = &effects->prior->components;
    const fid_se_classes_t *classes = &effects->study->learnt->classes;
    fid_fill(densities, components->count, 0);
    for (size_t k = 0; k < classes->count; k++) {
        double unit = effects->units[k], power[FID_MAX_COMPONENTS], scale[FID_MAX_COMPONENTS];
        for (size_t j = 0; j < components->count; j++) {
            scale[j] = 1 / sqrt(unit * unit * components->variance[j] + step * step);
            double score = (x - unit * components->mean[j]) * scale[j];
            power[j] = fid_max(-score * score / 2, -300) - FID_LOG_SQRT_2PI;
        }
        fid_exp_each(power, components->count);
        for (size_t j = 0; j < components->count; j++)
            densities[j] += classes->share[k] * scale[j] * power[j];
    }
}

static void put_density(const effects_t *effects, fid_branch_t object)
{
    double low = find_end(effects, -1), high = find_end(effects, 1);
    double margin = 0.05 * (high - low) + 1e-3, step = (high - low + 2 * margin) / (POINTS - 1);
    double x[POINTS], estimate[POINTS], lower[POINTS], upper[POINTS];
    for (int i = 0; i < POINTS; i++) {
        double place = low - margin + step * i, offset = effects->unit * place;
        double densities[FID_MAX_COMPONENTS], variance = 0;
        densities_at(effects, place, step, densities);
        double density = fid_doubt_mean(&effects->doubt, effects->prior, densities, &variance);
        double stretch = effects->unit * fid_scale_slope(effects->scale, effects->null + offset);
        x[i] = effect_out(effects, offset);
        estimate[i] = density / stretch;
        /* Even on the scale of its square root, as for a count. */
        double half = effects->critical * sqrt(variance / fid_max(4 * density, 1e-300));
        lower[i] = pow(fid_max(sqrt(density) - half, 0), 2) / stretch;
        upper[i] = pow(sqrt(density) + half, 2) / stretch;
    }
    fid_put_numbers(object, "x", x, POINTS);
    fid_put_numbers(object, "estimate", estimate, POINTS);
    fid_put_numbers(object, "lower", lower, POINTS);
    fid_put_numbers(object, "upper", upper, POINTS);
}

fid_status_t fid_summarise_effects(const fid_study_t *study, fid_branch_t findings)
{
    const fid_learnt_t *learnt = study->learnt;
    if (!learnt || !study->plan->reading.has_effects ||
        (!learnt->is_whole && fid_plan_hides_a_side(study->plan)))
        return FID_OK;
    const fid_prior_t *prior = &learnt->model.prior;
    effects_t effects = {.study = study,
                         .prior = prior,
                         .scale = study->plan->reading.input.scale,
                         .null = learnt->estimates.null_value,
                         .critical = fid_plan_critical(study->plan),
                         .unit = learnt->estimates.null_sd * exp(prior->log_typical_se)};
    for (size_t k = 0; k < learnt->classes.count; k++)
        effects.units[k] = exp(prior->se_power * learnt->classes.log_se[k]);
    FID_TRY(fid_doubt_init(&effects.doubt, learnt, study->work));
    fid_effect_moments_t moments;
    FID_TRY(fid_effect_moments(learnt, &effects.doubt, effects.critical, study->work, &moments));
    fid_branch_t object = fid_put_object(findings, "effects");
    put_moments(&effects, moments, object);
    put_share_positive(&effects, object);
    fid_put_number(object, "se_power", prior->se_power);
    if (study->plan->plot)
        put_density(&effects, fid_put_object(object, "density"));
    return FID_OK;
}
