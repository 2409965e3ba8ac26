/* The distribution of the table's true effects, in their own units. */
#include "summary/summary.h"

#include "maths/vector.h"
#include "prior/moments.h"

enum { POINTS = 81 };

/* The density is drawn for all but this share of the effects on each side. */
#define UNPLOTTED 0.005

/* In its own sds, beyond which a bump is under 2e-8 of its peak. */
#define BUMP_REACH 6.0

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

/* No table can give the sign of effects much smaller than its noise. The limits let them all lie on
 * one side: they are those of the share above the finest scale, and above minus that. */
static void put_share_positive(const effects_t *effects, fid_branch_t object)
{
    enum { BOUNDS = 3 };
    const fid_components_t *components = &effects->prior->components;
    const double bounds[BOUNDS] = {0, components->finest, -components->finest};
    double above[FID_MAX_COMPONENTS * BOUNDS], share[BOUNDS], variance[BOUNDS];
    for (size_t j = 0; j < components->count; j++)
        for (size_t k = 0; k < BOUNDS; k++)
            above[j * BOUNDS + k] =
                j > 0 ? (bounds[k] - components->mean[j]) / sqrt(components->variance[j])
                      : copysign(INFINITY, bounds[k]);
    fid_normal_above_each(above, components->count * BOUNDS, 1);
    fid_doubt_means(&effects->doubt, effects->prior, above, BOUNDS, share, variance);
    fid_put_estimate(
        object, "share_positive",
        (fid_estimate_t){fid_min(share[0], 1),
                         fid_max(share[1] - effects->critical * sqrt(variance[1]), 0),
                         fid_min(share[2] + effects->critical * sqrt(variance[2]), 1)});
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

/* A component's density at the plot's points, smoothed by their step so that none falls between
 * them. */
FID_VECTORISED static void trace_component(const effects_t *effects, size_t j, double start,
                                           double step, double *density)
{
    const fid_components_t *components = &effects->prior->components;
    const fid_se_classes_t *classes = &effects->study->learnt->classes;
    fid_fill(density, POINTS, 0);
    for (size_t k = 0; k < classes->count; k++) {
        double unit = effects->units[k] / step, centre = unit * components->mean[j] - start / step;
        double sd = sqrt(unit * unit * components->variance[j] + 1), height[POINTS];
        int first = (int)fid_clamp(centre - BUMP_REACH * sd, 0, POINTS);
        int count = (int)fid_clamp(centre + BUMP_REACH * sd + 1, 0, POINTS) - first;
        for (int i = 0; i < count; i++)
            height[i] = (first + i - centre) * (first + i - centre) * (-0.5 / (sd * sd));
        fid_exp_each(height, (size_t)count);
        fid_add_scaled(density + first, classes->share[k] / (sqrt(2 * M_PI) * sd * step), height,
                       (size_t)count);
    }
}

static fid_status_t put_density(const effects_t *effects, fid_branch_t object)
{
    double low = find_end(effects, -1), high = find_end(effects, 1);
    double margin = 0.05 * (high - low) + 1e-3, step = (high - low + 2 * margin) / (POINTS - 1);
    double x[POINTS], estimate[POINTS], lower[POINTS], upper[POINTS], variances[POINTS];
    double *densities =
        FID_TAKE(effects->study->work->scratch, double, POINTS * effects->doubt.size);
    FID_TRY(fid_work_memory(effects->study->work));
    for (size_t j = 0; j < effects->doubt.size; j++)
        trace_component(effects, j, low - margin, step, densities + j * POINTS);
    fid_doubt_means(&effects->doubt, effects->prior, densities, POINTS, estimate, variances);
    for (int i = 0; i < POINTS; i++) {
        double offset = effects->unit * (low - margin + step * i), density = estimate[i];
        double stretch = effects->unit * fid_scale_slope(effects->scale, effects->null + offset);
        x[i] = effect_out(effects, offset);
        estimate[i] = density / stretch;
        /* Even on the scale of its square root, as for a count. */
        double half = effects->critical * sqrt(variances[i] / fid_max(4 * density, 1e-300));
        lower[i] = pow(fid_max(sqrt(density) - half, 0), 2) / stretch;
        upper[i] = pow(sqrt(density) + half, 2) / stretch;
    }
    fid_put_numbers(object, "x", x, POINTS);
    fid_put_numbers(object, "estimate", estimate, POINTS);
    fid_put_numbers(object, "lower", lower, POINTS);
    fid_put_numbers(object, "upper", upper, POINTS);
    return FID_OK;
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
    return study->plan->plot ? put_density(&effects, fid_put_object(object, "density")) : FID_OK;
}
