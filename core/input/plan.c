/* The defaults. docs/method.md says why each is what it is. */
#include "input/plan.h"

#define DEFAULT_LEVEL 0.95
#define DEFAULT_LIMIT_LEVEL 0.8
#define DEFAULT_FDR 0.05
#define GRID_NULL_BAND 0.25
#define MOST_PLOTTED_GROUPS 100

static void choose_kernel(const fid_options_t *options, fid_plan_t *plan)
{
    const fid_fit_t *fit = options->fit;
    bool squared = plan->reading.squared;
    fid_alternative_t alternative = fit ? fit->alternative : options->alternative;
    if (alternative == FID_ALTERNATIVE_UNSET)
        alternative = squared ? FID_GREATER : FID_TWO_SIDED;
    fid_family_id_t family = fit ? fit->family : options->family;
    if (family == FID_FAMILY_UNSET) {
        bool unsigned_p = !plan->reading.has_sign && alternative == FID_TWO_SIDED;
        family = squared      ? FID_FAMILY_CHI_SQUARE
                 : unsigned_p ? FID_FAMILY_FOLDED_NORMAL
                              : FID_FAMILY_NORMAL;
    }
    double p_max = fit ? fit->p_max : options->p_max;
    plan->choices.family = family;
    plan->p_max_given = !isnan(p_max);
    plan->kernel = fid_kernel_of(family, alternative, fid_or(p_max, 1));
}

static void choose_model(const fid_options_t *options, fid_plan_t *plan)
{
    const fid_fit_t *fit = options->fit;
    plan->fit = fit;
    plan->locations = options->locations;
    plan->free_locations = (size_t)fid_or(options->n_components, 1) - 1;
    plan->model = fit                         ? fit->model
                  : plan->locations.count > 0 ? FID_MODEL_KNOWN
                  : plan->free_locations > 0  ? FID_MODEL_FREE
                                              : FID_MODEL_GRID;
    plan->bootstrap = options->pi0_uncertainty == FID_UNCERTAINTY_BOOTSTRAP;
    plan->limit_level = fit ? fit->limit_level : fid_or(options->limit_level, DEFAULT_LIMIT_LEVEL);
    plan->draws = (size_t)fid_or(options->draws, 0);
    plan->seed = fid_or(options->seed, 0);
}

static void choose_null(const fid_options_t *options, fid_plan_t *plan)
{
    const fid_fit_t *fit = options->fit;
    bool stated = !isnan(options->null_mean) || !isnan(options->null_sd);
    plan->choices.null_value = fid_or(options->null_value, plan->reading.null_value);
    plan->empirical_null = !fit && options->null_model == FID_NULL_EMPIRICAL;
    plan->null_mean = fit ? fit->null_mean : stated ? fid_or(options->null_mean, 0) : NAN;
    plan->null_sd = fit ? fit->null_sd : stated ? fid_or(options->null_sd, 1) : NAN;
}

static void choose_sets(const fid_options_t *options, fid_plan_t *plan)
{
    bool on_grid = plan->model == FID_MODEL_GRID && fid_plan_uses_mixture(plan);
    bool densest = plan->reading.dimension > 0 || options->shape == FID_SHAPE_HIGHEST_DENSITY;
    plan->shape = densest ? FID_SHAPE_HIGHEST_DENSITY : FID_SHAPE_EQUAL_TAILED;
    plan->null_band = fid_or(options->null_band, on_grid ? GRID_NULL_BAND : 0);
    plan->choices.level = fid_or(options->level, DEFAULT_LEVEL);
    double tail = (1 - plan->choices.level) / 2;
    const double *tails = options->tails.count > 0 ? options->tails.values : NULL;
    plan->lower_tail = tails ? (fid_tail_t){tails[0], 1 - tails[0]} : (fid_tail_t){tail, 1 - tail};
    plan->upper_tail = tails ? (fid_tail_t){tails[1], 1 - tails[1]} : (fid_tail_t){1 - tail, tail};
}

fid_status_t fid_plan_make(const fid_data_t *data, const fid_options_t *options, fid_plan_t *plan,
                           fid_error_t *error)
{
    FID_TRY(fid_options_check_ranges(options, error));
    if (options->fit)
        FID_TRY(fid_fit_check(options->fit, error));
    *plan = (fid_plan_t){.method = options->method,
                         .describe = options->describe,
                         .plot = !data->group || data->groups <= MOST_PLOTTED_GROUPS,
                         .fdr = fid_or(options->fdr, DEFAULT_FDR),
                         .threshold = options->threshold};
    bool needs_effects = options->fields & ~FID_TEST_FIELDS;
    FID_TRY(fid_reading_choose(data, options, needs_effects, &plan->reading, error));
    plan->choices.input = plan->reading.input;
    choose_kernel(options, plan);
    choose_model(options, plan);
    choose_null(options, plan);
    choose_sets(options, plan);
    FID_TRY(fid_plan_check_conflicts(data, options, plan, error));
    if ((double)plan->draws * (double)data->rows > FID_MAX_DRAWS_TIMES_ROWS)
        return FID_FAIL(error, FID_LIMIT_EXCEEDED, "draws",
                        "`draws` times the number of rows is over the limit of %d. Use fewer, or "
                        "leave `draws` out to get the exact answer.",
                        FID_MAX_DRAWS_TIMES_ROWS);
    return fid_plan_choose_fields(options, plan, error);
}
