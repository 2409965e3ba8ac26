/* The defaults that depend on the data, on other options or on a stored fit. */
#include "resolve.h"

#include "conflicts.h"
#include "fields.h"
#include "method/draws.h"
#include "method/methods.h"
#include "options.h"
#include "stored/format.h"
#include "summary/summaries.h"

#define MOST_PLOTTED_GROUPS 100

static void choose_kernel(const fid_options_t *options, fid_plan_t *plan)
{
    const fid_fit_t *fit = plan->fit;
    bool squared = plan->reading.squared;
    fid_alternative_t alternative = fit ? fit->alternative : options->alternative;
    if (alternative == FID_ALTERNATIVE_UNSET)
        alternative = squared ? FID_GREATER : FID_TWO_SIDED;
    fid_family_id_t family = fit ? fit->family : options->family;
    if (family == FID_FAMILY_UNSET)
        family = fid_usual_family(squared, plan->reading.has_sign || alternative != FID_TWO_SIDED);
    plan->choices.family = family;
    plan->kernel = fid_kernel_of(family, alternative);
    plan->cut = fid_cut_of(options, fit, plan->reading.input.n_tests, alternative);
}

static void choose_model(const fid_options_t *options, fid_plan_t *plan)
{
    const fid_fit_t *fit = plan->fit;
    plan->free_locations = (size_t)fid_or(options->n_components, 1) - 1;
    plan->model = fit                            ? fit->model
                  : options->locations.count > 0 ? FID_MODEL_KNOWN
                  : plan->free_locations > 0     ? FID_MODEL_FREE
                                                 : FID_MODEL_GRID;
    plan->bootstrap = options->pi0_uncertainty == FID_UNCERTAINTY_BOOTSTRAP;
    plan->limit_level = fit ? fit->limit_level : options->limit_level;
}

static void choose_null(const fid_options_t *options, fid_plan_t *plan)
{
    const fid_fit_t *fit = plan->fit;
    bool stated = !isnan(options->null_mean) || !isnan(options->null_sd);
    plan->empirical_null = !fit && options->null_model == FID_NULL_EMPIRICAL;
    plan->null_mean = fit ? fit->null_mean : stated ? fid_or(options->null_mean, 0) : NAN;
    plan->null_sd = fit ? fit->null_sd : stated ? fid_or(options->null_sd, 1) : NAN;
}

static fid_status_t choose_sets(const fid_options_t *options, fid_plan_t *plan, fid_error_t *error)
{
    bool densest = plan->reading.dimension > 0 || options->shape == FID_SHAPE_HIGHEST_DENSITY;
    plan->shape = densest ? FID_SHAPE_HIGHEST_DENSITY : FID_SHAPE_EQUAL_TAILED;
    plan->null_band =
        fid_or(options->null_band, plan->model == FID_MODEL_GRID ? plan->method->null_band : 0);
    plan->choices.level = options->level;
    double tail = (1 - options->level) / 2;
    const double *tails = options->tails.count > 0 ? options->tails.values : NULL;
    plan->lower_tail = tails ? (fid_tail_t){tails[0], 1 - tails[0]} : (fid_tail_t){tail, 1 - tail};
    plan->upper_tail = tails ? (fid_tail_t){tails[1], 1 - tails[1]} : (fid_tail_t){1 - tail, tail};
    fid_scale_t scale = plan->reading.input.scale;
    plan->threshold = fid_scale_in(scale, options->threshold);
    if (isnan(options->threshold) || isfinite(plan->threshold))
        return FID_OK;
    return FID_FAIL(error, FID_INVALID_OPTION, "threshold",
                    "`threshold` is %.15g, but these effects lie strictly between %g and %g.",
                    options->threshold, fid_scale_out(scale, -INFINITY),
                    fid_scale_out(scale, INFINITY));
}

/* With `fits`, the first stands for them all until each group adopts its own. */
static fid_status_t read_fits(const fid_data_t *data, fid_options_t *asked, const fid_work_t *work,
                              fid_plan_t *plan)
{
    bool by_group = asked->fits && !asked->describe;
    const fid_conflict_t conflicts[] = {
        {by_group && asked->fit, "fits", "fit", "give one fit, or one for each group"},
        {by_group && !data->group, "fits", "group",
         "the rows have no groups. Name their column with `group_column`, or send one `fit`"},
        {asked->fit && data->group, "group", "fit",
         "a fit describes one group. Send `fits`, with a fit for each"},
    };
    FID_TRY(fid_refuse_conflicts(conflicts, FID_COUNT_OF(conflicts), work->error));
    size_t count = by_group ? data->groups : asked->fit != NULL;
    asked->fits = by_group && count > 0 ? asked->fits : NULL;
    if (count == 0)
        return FID_OK;
    fid_fit_t *fits = FID_TAKE(work->kept, fid_fit_t, count);
    FID_TRY(fid_work_memory(work));
    for (size_t k = 0; k < count; k++) {
        work->error->group = by_group ? k : FID_NOWHERE;
        FID_TRY(fid_stored_read(by_group ? asked->fits[k] : asked->fit, work, &plan->fit));
        fits[k] = *plan->fit;
    }
    work->error->group = FID_NOWHERE;
    asked->fit = by_group ? asked->fits[0] : asked->fit;
    plan->fit = fits;
    plan->fits = by_group ? fits : NULL;
    plan->fit_count = count;
    return FID_OK;
}

void fid_plan_adopt(fid_plan_t *plan, const fid_fit_t *fit)
{
    plan->fit = fit;
    choose_kernel(&plan->options, plan);
    choose_model(&plan->options, plan);
    choose_null(&plan->options, plan);
}

fid_status_t fid_resolve(const fid_data_t *data, const fid_options_t *options,
                         const fid_work_t *work, fid_plan_t *plan)
{
    fid_error_t *error = work->error;
    fid_wishes_t wishes = fid_fields_wished(data, options);
    fid_needs_t summaries = fid_summaries_needs(options);
    fid_conflict_t unused = {
        options->describe && (options->fit || options->fits) && summaries & FID_NEEDS_PRIOR,
        options->fit ? "fit" : "fits", options->total != FID_TOTAL_UNSET ? "total" : "plan_se",
        "a new fit is being made from these rows. To use the stored one, ask for rows' results"};
    FID_TRY(fid_refuse_conflicts(&unused, 1, error));
    fid_options_t asked = *options;
    fid_options_keep_relevant(&asked, summaries |
                                          fid_fields_needs(wishes.required | wishes.optional) |
                                          (options->describe ? 0 : FID_NEEDS_ROWS));
    FID_TRY(fid_options_check(&asked, error));
    *plan =
        (fid_plan_t){.options = asked, .plot = !data->group || data->groups <= MOST_PLOTTED_GROUPS};
    fid_options_fill_defaults(&plan->options);
    FID_TRY(read_fits(data, &asked, work, plan));
    bool needs_effects = (summaries | fid_fields_needs(wishes.required)) & FID_NEEDS_EFFECTS;
    FID_TRY(fid_reading_choose(data, &asked, needs_effects, &plan->reading, error));
    plan->choices.input = plan->reading.input;
    fid_plan_adopt(plan, plan->fit);
    fid_method_choose(options, plan);
    FID_TRY(choose_sets(&plan->options, plan, error));
    FID_TRY(fid_conflicts_check(&asked, plan, error));
    /* Of all the options, so that a seed goes along with a simulation that is not needed. */
    FID_TRY(fid_draws_check_seed(options, error));
    if (plan->method->check)
        FID_TRY(plan->method->check(data, plan, error));
    FID_TRY(fid_summaries_check(plan, error));
    FID_TRY(fid_fields_choose(wishes, plan, error));
    plan->needs = summaries | fid_fields_needs(plan->choices.fields);
    return FID_OK;
}
