#include "prior/stored.h"

#include "maths/vector.h"
#include "prior/lattice.h"

fid_stored_prior_t fid_prior_store(const fid_learnt_t *learnt)
{
    const fid_prior_t *prior = &learnt->model.prior;
    const fid_se_classes_t *classes = &learnt->classes;
    return (fid_stored_prior_t){.rows = fid_max(rint(learnt->bins.total), 1),
                                .log_typical_se = prior->log_typical_se,
                                .lowest_log_se = prior->lowest_log_se,
                                .highest_log_se = prior->highest_log_se,
                                .se_power = prior->se_power,
                                .noise = prior->noise,
                                .shift = prior->shift,
                                .shift_chance = prior->shift_chance,
                                .finest = prior->components.finest,
                                .step = prior->components.step,
                                .large_factor = prior->components.large_factor,
                                .weights = {prior->weight, prior->components.count},
                                .class_log_se = {classes->log_se, classes->count},
                                .class_share = {classes->share, classes->count}};
}

/* New rows may lie beyond the stored bumps. Those that are added have their pseudo-counts. */
static void restore_components(const fid_stored_prior_t *stored, const fid_extent_t *extent,
                               fid_prior_t *prior)
{
    fid_row_t farthest = {.t = fid_max(-extent->low.t, extent->high.t)};
    double least_u = exp(fid_prior_log_precision(prior, extent->high.log_se));
    fid_components_t *components = &prior->components;
    fid_components_init(components, stored->finest, stored->step,
                        fid_prior_reach(farthest, fid_min(least_u, 1)), stored->weights.count);
    fid_components_scale_large(components, stored->large_factor);
    size_t added = (components->count - stored->weights.count) / 2;
    for (size_t j = 0; j < components->count; j++) {
        bool is_stored = j > added && j < added + stored->weights.count;
        prior->weight[j] =
            is_stored ? stored->weights.values[j - added] : components->pseudo_count[j];
        prior->row_weight[j] = 0;
    }
    prior->weight[0] = stored->weights.values[0];
}

void fid_prior_restore(const fid_stored_prior_t *stored, bool on_z_scale, fid_learnt_t *learnt)
{
    fid_prior_t *prior = &learnt->model.prior;
    prior->log_typical_se = stored->log_typical_se;
    prior->lowest_log_se = stored->lowest_log_se;
    prior->highest_log_se = stored->highest_log_se;
    prior->se_power = stored->se_power;
    prior->noise = stored->noise;
    prior->shift = stored->shift;
    prior->shift_chance = stored->shift_chance;
    prior->on_z_scale = on_z_scale;
    learnt->extent = fid_estimates_extent(&learnt->estimates, prior->log_typical_se);
    prior->is_extrapolated = learnt->extent.low.log_se < prior->lowest_log_se ||
                             learnt->extent.high.log_se > prior->highest_log_se;
    restore_components(stored, &learnt->extent, prior);

    learnt->bins = (fid_bins_t){.total = stored->rows};
    learnt->is_whole = learnt->depends_on_se = false;
    learnt->classes.count = stored->class_share.count;
    for (size_t k = 0; k < learnt->classes.count; k++) {
        learnt->classes.log_se[k] = stored->class_log_se.values[k];
        learnt->classes.share[k] = stored->class_share.values[k];
    }
}

/* Up to a factor that depends on df. */
static double density_of(const fid_prior_t *prior, fid_row_t row)
{
    double likelihood[FID_MAX_COMPONENTS];
    fid_prior_likelihood(prior, row, exp(fid_prior_log_precision(prior, row.log_se)), likelihood);
    return fid_dot_padded(likelihood, prior->weight, prior->components.count);
}

typedef struct {
    const fid_learnt_t *learnt;
    double *const *columns;
    size_t count;
} discount_t;

/* log(f(t) / f(t | se)), where f(t) is over the fitted rows' standard errors. */
static void log_factors(const void *context, const fid_row_t *rows, size_t count, double *out)
{
    const fid_learnt_t *learnt = ((const discount_t *)context)->learnt;
    for (size_t i = 0; i < count; i++) {
        double over_all = 1e-300;
        for (size_t k = 0; k < learnt->classes.count; k++)
            over_all += learnt->classes.share[k] *
                        density_of(&learnt->model.prior,
                                   (fid_row_t){rows[i].t, learnt->classes.log_se[k], rows[i].df});
        out[i] = log(over_all / (1e-300 + density_of(&learnt->model.prior, rows[i])));
    }
}

static void multiply(const void *context, size_t index, fid_row_t row, const double *log_factor)
{
    const discount_t *discount = context;
    (void)row;
    double factor = log_factor && *log_factor > 1e-9 ? exp(fid_min(*log_factor, 700)) : 1;
    for (size_t k = 0; k < discount->count; k++)
        if (discount->columns[k])
            discount->columns[k][index] = fid_min(factor * discount->columns[k][index], 1);
}

fid_status_t fid_prior_discount_noisy(const fid_learnt_t *learnt, double *const *columns,
                                      size_t count, const fid_work_t *work)
{
    const fid_prior_t *prior = &learnt->model.prior;
    if (prior->on_z_scale || (prior->se_power > 0.999 && !prior->is_extrapolated))
        return FID_OK;
    discount_t discount = {learnt, columns, count};
    fid_row_function_t function = {.context = &discount,
                                   .outputs = 1,
                                   .se_rate = fid_prior_se_rate(prior),
                                   .exact = log_factors,
                                   .deliver = multiply};
    return fid_lattice_apply(&function, &learnt->estimates, prior->log_typical_se, &learnt->extent,
                             work);
}
