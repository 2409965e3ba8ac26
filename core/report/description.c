#include "report/description.h"

#include "maths/normal.h"

/* Known and free models list every component that was asked for; the grid only those in use. */
static void list_components(const fid_plan_t *plan, const fid_fit_t *fit, fid_arena_t *arena,
                            fid_description_t *description)
{
    size_t most =
        fit->locations.count > plan->free_locations ? fit->locations.count : plan->free_locations;
    fid_component_t *components = FID_TAKE(arena, fid_component_t, most + 1);
    if (!components)
        return;
    fid_split_t split = fid_split_of(fit->mle.logit_pi0);
    size_t count = 0;
    components[count++] = (fid_component_t){0, split.pi0};
    for (size_t j = 0; j < most; j++) {
        double weight = j < fit->locations.count ? split.rest * fit->mle.weights[j] : 0;
        if (weight > 0 || fit->model != FID_MODEL_GRID)
            components[count++] = (fid_component_t){
                fit->locations.values[fid_min_size(j, fit->locations.count - 1)], weight};
    }
    description->components = components;
    description->component_count = count;
}

/* K at its two ends, and at even steps of the root between them. */
static void trace_curve(const fid_fit_t *fit, size_t steps, fid_arena_t *arena,
                        fid_description_t *description)
{
    double first = fit->nodes[0].root, last = fit->nodes[fit->node_count - 1].root;
    double low = fid_max(first, -4), high = fid_min(last, 4);
    double *pi0 = FID_TAKE(arena, double, steps + 1),
           *confidence = FID_TAKE(arena, double, steps + 1);
    if (!pi0 || !confidence)
        return;
    for (size_t k = 0; k <= steps; k++) {
        double root = k == 0       ? first
                      : k == steps ? last
                                   : low + (high - low) * (double)k / (double)steps;
        pi0[k] = k == 0 ? 0 : fid_confidence_quantile(fit, root).pi0;
        confidence[k] = fid_normal_above(-root);
    }
    description->curve_pi0 = (fid_list_t){pi0, steps + 1};
    description->curve_confidence = (fid_list_t){confidence, steps + 1};
    description->mass_at_0 = fid_normal_above(-first);
    description->mass_at_1 = fid_normal_above(last);
}

fid_status_t fid_describe(const fid_plan_t *plan, const fid_sample_t *sample,
                          const fid_mixture_t *mixture, const fid_work_t *work,
                          const fid_description_t **description)
{
    fid_description_t *made = FID_ZEROED(work->kept, fid_description_t, 1);
    FID_TRY(fid_work_memory(work));
    *description = made;
    made->converged = mixture->converged;
    FID_TRY(fid_describe_log_likelihood(sample, mixture, work, &made->log_likelihood));
    list_components(plan, &mixture->fit, work->kept, made);
    trace_curve(&mixture->fit, plan->plot ? 64 : 16, work->kept, made);
    FID_TRY(fid_mixture_keep(mixture, work->kept, &made->fit));
    FID_TRY(fid_describe_real_effects(mixture, plan->choices.level, work, &made->real_effects));
    if (plan->plot)
        FID_TRY(fid_describe_plot(plan, sample, mixture, work, &made->plot));
    return fid_work_memory(work);
}
