#include "report/description.h"

#include "maths/normal.h"
#include "maths/vector.h"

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

/* Summed over the rows themselves: bins keep the likelihood ratio well, but not a density that is
 * singular at zero. */
static double null_log_likelihood(const fid_sample_t *sample, const fid_kernel_t *kernel)
{
    double sum = 0;
    for (size_t first = 0; first < sample->rows; first += FID_BLOCK) {
        size_t count = fid_min_size(FID_BLOCK, sample->rows - first), used = 0;
        double position[FID_BLOCK], df[FID_BLOCK], weight[FID_BLOCK], terms[FID_BLOCK];
        const double *all_df = fid_sample_block(sample, kernel, first, count, position, terms);
        for (size_t i = 0; i < count; i++) {
            position[used] = position[i];
            df[used] = all_df[i];
            weight[used] = fid_column_at(sample->weight, first + i, 1);
            used += isnan(position[i]) ? 0 : 1;
        }
        fid_kernel_log_density(kernel, 0, fid_kernel_log_kept(kernel, 0), position, df, used,
                               terms);
        for (size_t i = 0; kernel->family->has_df && i < used; i++)
            terms[i] -= kernel->family->log_stretch(position[i], df[i]);
        sum += fid_dot(weight, terms, used);
    }
    return sum;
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
    made->log_likelihood = null_log_likelihood(sample, &mixture->kernel) + mixture->log_ratio;
    list_components(plan, &mixture->fit, work->kept, made);
    trace_curve(&mixture->fit, plan->plot ? 64 : 16, work->kept, made);
    FID_TRY(fid_mixture_keep(mixture, work->kept, &made->fit));
    FID_TRY(fid_describe_real_effects(mixture, plan->choices.level, work, &made->real_effects));
    if (plan->plot)
        FID_TRY(fid_describe_plot(plan, sample, mixture, work, &made->plot));
    return fid_work_memory(work);
}
