#include "conflicts.h"

static fid_status_t check_stored_fit(const fid_options_t *options, const fid_fit_t *fit,
                                     fid_error_t *error)
{
    const char *settled = FID_SETTLED_BY_FIT;
    bool empirical = options->null_model == FID_NULL_EMPIRICAL;
    bool theoretical = options->null_model == FID_NULL_THEORETICAL;
    const fid_conflict_t conflicts[] = {
        {options->locations.count > 0, "locations", "fit", settled},
        {!isnan(options->n_components), "n_components", "fit", settled},
        {options->pi0_uncertainty != FID_UNCERTAINTY_UNSET, "pi0_uncertainty", "fit", settled},
        {isnan(fit->null_sd) ? empirical : theoretical, "null_model", "fit", settled},
        {fid_differs(options->null_mean, fit->null_mean), "null_mean", "fit", settled},
        {fid_differs(options->null_sd, fit->null_sd), "null_sd", "fit", settled},
        {fid_differs(options->limit_level, fit->limit_level), "limit_level", "fit", settled},
        {options->family != FID_FAMILY_UNSET && options->family != fit->family, "family", "fit",
         settled},
        {options->alternative != FID_ALTERNATIVE_UNSET && options->alternative != fit->alternative,
         "alternative", "fit", settled},
        {options->describe, "fit", "describe", "only a new fit is described"},
    };
    return fid_refuse_conflicts(conflicts, FID_COUNT_OF(conflicts), error);
}

/* Statistics have no units, so they go with any kind. A fit of version 1 does not say its own. */
static fid_status_t check_kind(const fid_plan_t *plan, const fid_fit_t *fit, fid_error_t *error)
{
    fid_kind_t kind = plan->reading.input.kind;
    double dimension = (double)plan->reading.dimension;
    if (fit->dimension > 0 && dimension > 0 && fit->dimension != dimension)
        return FID_FAIL(error, FID_CONFLICTING_OPTIONS, "fit",
                        "The stored fit was made from vectors of %.0f parts, but these have %.0f. "
                        "Score them against a fit of their own kind.",
                        fit->dimension, dimension);
    if (fit->kind != kind && fit->kind != FID_KIND_STATISTIC && kind != FID_KIND_STATISTIC)
        return FID_FAIL(
            error, FID_CONFLICTING_OPTIONS, "fit",
            "The stored fit was made from rows of the kind `%s`, but these are of the "
            "kind `%s`. Send the same columns and `effect` as for the fit, or fit again.",
            fid_kind_names[fit->kind], fid_kind_names[kind]);
    const char *same = "all the fits must have been made with the same one";
    const fid_conflict_t conflicts[] = {
        {fit->family != plan->fit->family, "fits", "family", same},
        {fit->alternative != plan->fit->alternative, "fits", "alternative", same},
        {fit->model != plan->fit->model, "fits", "locations", same},
        {!isnan(fit->null_sd) != !isnan(plan->fit->null_sd), "fits", "null_model", same},
    };
    return fid_refuse_conflicts(conflicts, FID_COUNT_OF(conflicts), error);
}

static bool has_location_off_side(const fid_plan_t *plan)
{
    for (size_t j = 0; j < plan->options.locations.count; j++)
        if (!fid_kernel_has_side(&plan->kernel, plan->options.locations.values[j]))
            return true;
    return false;
}

static fid_status_t check_family(const fid_plan_t *plan, fid_error_t *error)
{
    const fid_kernel_t *kernel = &plan->kernel;
    const char *family = plan->fit ? "fit" : "family";
    const fid_reading_t *reading = &plan->reading;
    const char *column = reading->name;
    bool squared = reading->squared, t = reading->is_t;
    bool p = !reading->has_sign && !squared;
    bool has_sign = kernel->family->has_sign;
    const char *objection = fid_kernel_objection(kernel);
    const fid_conflict_t conflicts[] = {
        {squared && has_sign, family, column, "those rows need the chi-square family"},
        {!squared && !has_sign, family, column,
         "the chi-square family needs `chisq` with `df`, or vectors"},
        {kernel->family->has_df && has_sign && !t, family, column,
         "the t families need `df`, with `t` or with `estimate` and `se`"},
        {p && kernel->alternative == FID_TWO_SIDED && fid_kernel_has_sign(kernel), family, "p",
         "a two-sided p has no sign, so it needs the folded-normal family"},
        {objection != NULL, "alternative", "family", objection},
        {has_location_off_side(plan), "locations",
         fid_kernel_has_sign(kernel) ? "alternative" : "family",
         "a location lies on a side of the null that has no effects"},
        {reading->null_value != 0 && !reading->has_effects, "null_value", column,
         "that statistic has its null built in"},
    };
    return fid_refuse_conflicts(conflicts, FID_COUNT_OF(conflicts), error);
}

static fid_status_t check_null(const fid_options_t *options, const fid_plan_t *plan,
                               fid_error_t *error)
{
    bool stated = !isnan(options->null_mean) || !isnan(options->null_sd);
    bool adjusted = plan->empirical_null || !isnan(plan->null_sd);
    const char *null = !stated ? "null_model" : isnan(options->null_sd) ? "null_mean" : "null_sd";
    const fid_conflict_t conflicts[] = {
        {stated && options->null_model != FID_NULL_UNSET, null, "null_model",
         "either state the null or choose a model for it"},
        {adjusted && plan->kernel.family->has_df, null, "family",
         "it works on z, so it needs a normal family"},
        {!plan->reading.has_sign && !fid_kernel_has_sign(&plan->kernel) &&
             fid_or(plan->null_mean, 0) != 0,
         "null_mean", "p", "a two-sided p has no sign, so its null cannot be shifted"},
        {adjusted && fid_cut_truncates(&plan->cut), null, fid_cut_option(&plan->cut),
         "the cut is a p-value under the theoretical null"},
    };
    return fid_refuse_conflicts(conflicts, FID_COUNT_OF(conflicts), error);
}

static fid_status_t check_sets(const fid_options_t *options, const fid_plan_t *plan,
                               fid_error_t *error)
{
    bool densest = plan->shape == FID_SHAPE_HIGHEST_DENSITY, tails = options->tails.count > 0;
    const char *shape = plan->reading.dimension > 0 ? plan->reading.name : "shape";
    const fid_conflict_t conflicts[] = {
        {plan->options.locations.count > 0 && plan->free_locations > 0, "locations", "n_components",
         "locations are either known or fitted"},
        {densest && tails, "tails", shape, "a highest-density set is given by `level` alone"},
        {densest && options->null_band > 0, "null_band", shape,
         "the band widens only fixed-tail intervals"},
    };
    return fid_refuse_conflicts(conflicts, FID_COUNT_OF(conflicts), error);
}

fid_status_t fid_conflicts_check(const fid_options_t *options, const fid_plan_t *plan,
                                 fid_error_t *error)
{
    for (size_t k = 0; k < plan->fit_count; k++) {
        error->group = plan->fits ? k : FID_NOWHERE;
        FID_TRY(check_stored_fit(options, &plan->fit[k], error));
        FID_TRY(fid_cut_check_stored(options, &plan->fit[k], error));
        FID_TRY(check_kind(plan, &plan->fit[k], error));
    }
    error->group = FID_NOWHERE;
    FID_TRY(check_family(plan, error));
    FID_TRY(check_null(options, plan, error));
    return check_sets(options, plan, error);
}
