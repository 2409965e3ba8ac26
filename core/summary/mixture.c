/* The share of nulls, the null itself, and the fitted components. */
#include "summary/summary.h"

enum { CURVE_STEPS = 64, SHORT_CURVE_STEPS = 16 };

/* K at its two ends, and at even steps of the root between them. */
static void put_curve(const fid_fit_t *fit, size_t steps, fid_branch_t parent)
{
    double first = fit->nodes[0].root, last = fit->nodes[fit->node_count - 1].root;
    double low = fid_max(first, -4), high = fid_min(last, 4);
    double pi0[CURVE_STEPS + 1], confidence[CURVE_STEPS + 1];
    for (size_t k = 0; k <= steps; k++) {
        double root = k == 0       ? first
                      : k == steps ? last
                                   : low + (high - low) * (double)k / (double)steps;
        pi0[k] = k == 0 ? 0 : fid_confidence_quantile(fit, root).pi0;
        confidence[k] = fid_normal_above(-root);
    }
    fid_put_number(parent, "mass_at_0", fid_normal_above(-first));
    fid_put_number(parent, "mass_at_1", fid_normal_above(last));
    fid_branch_t curve = fid_put_object(parent, "curve");
    fid_put_numbers(curve, "pi0", pi0, steps + 1);
    fid_put_numbers(curve, "confidence", confidence, steps + 1);
}

fid_status_t fid_summarise_pi0(const fid_study_t *study, fid_branch_t findings)
{
    if (!study->mixture) {
        fid_put_number(findings, "pi0", NAN);
        return FID_OK;
    }
    fid_branch_t pi0 = fid_put_estimate(findings, "pi0", study->summary->pi0);
    if (study->plan->options.describe)
        put_curve(&study->mixture->fit, study->plan->plot ? CURVE_STEPS : SHORT_CURVE_STEPS, pi0);
    return FID_OK;
}

/* A group that has a null value of its own says what that came to. */
fid_status_t fid_summarise_null(const fid_study_t *study, fid_branch_t findings)
{
    const fid_reading_t *reading = &study->plan->reading;
    if (study->mixture && !study->sample->null_value.constant)
        fid_put_number(findings, "null_value",
                       fid_scale_out(reading->input.scale, fid_sample_null_value(study->sample)));
    if (!isnan(study->summary->null_sd)) {
        fid_branch_t null = fid_put_object(findings, "null_model");
        fid_put_number(null, "mean", study->summary->null_mean);
        fid_put_number(null, "sd", study->summary->null_sd);
    }
    return FID_OK;
}

static void put_component(fid_branch_t components, double location, double weight)
{
    fid_branch_t component = fid_put_object(components, NULL);
    fid_put_number(component, "location", location);
    fid_put_number(component, "weight", weight);
}

/* The null first. Known and free models list every component that was asked for; the grid only
 * those in use. */
fid_status_t fid_summarise_components(const fid_study_t *study, fid_branch_t findings)
{
    const fid_fit_t *fit = &study->mixture->fit;
    fid_split_t split = fid_split_of(fit->mle.logit_pi0);
    fid_branch_t components = fid_put_array(findings, "components");
    put_component(components, 0, split.pi0);
    for (size_t j = 0; j < fit->locations.count || j < study->plan->free_locations; j++) {
        double weight = j < fit->locations.count ? split.rest * fit->mle.weights[j] : 0;
        if (weight > 0 || fit->model != FID_MODEL_GRID)
            put_component(components,
                          fit->locations.values[fid_min_size(j, fit->locations.count - 1)], weight);
    }
    fid_put_boolean(findings, "converged", study->mixture->converged);
    return FID_OK;
}
