/* How a table is read: its form, then its units and its null value. */
#include "form/form.h"

#include "form/n_tests.h"
#include "form/screen.h"
#include "form/sentence.h"
#include "form/vectors.h"
#include "input/cut.h"

static fid_status_t check_shape(const fid_data_t *data, fid_error_t *error)
{
    if (data->rows == 0)
        return FID_FAIL(error, FID_NO_ROWS, NULL, "There are no rows. Send at least one.");
    if (data->group && data->groups > FID_MAX_GROUPS)
        return FID_FAIL(error, FID_LIMIT_EXCEEDED, "group",
                        "There are %zu groups; the limit is %d. Split the request.", data->groups,
                        FID_MAX_GROUPS);
    return FID_OK;
}

/* Of two columns that say the same, only one can be obeyed. */
static fid_status_t check_named(const fid_data_t *data, fid_error_t *error)
{
    static const fid_column_id_t twins[][2] = {{FID_COLUMN_ESTIMATE, FID_COLUMN_RATIO},
                                               {FID_COLUMN_SE, FID_COLUMN_VARIANCE}};
    for (size_t i = 0; i < FID_COUNT_OF(twins); i++)
        if (data->named & FID_BIT(twins[i][0]) && data->named & FID_BIT(twins[i][1]))
            return FID_FAIL(error, FID_CONFLICTING_OPTIONS, NULL,
                            "Give `%s_column` or `%s_column`, not both.",
                            fid_column_names[twins[i][0]], fid_column_names[twins[i][1]]);
    return FID_OK;
}

/* Adds the columns that are read beside the form's. */
static fid_status_t list_columns(const fid_data_t *data, const fid_options_t *options,
                                 fid_reading_t *reading, fid_error_t *error)
{
    fid_columns_t columns = fid_sense_columns(&reading->sense, data);
    if (options->method == FID_METHOD_GIVEN && !data->columns[FID_COLUMN_LFDR].values)
        return FID_FAIL(error, FID_MISSING_COLUMN, "lfdr",
                        "`method=given` needs an `lfdr` column.");
    if (options->total == FID_TOTAL_SELECTED && !data->columns[FID_COLUMN_SELECTED].values)
        return FID_FAIL(error, FID_MISSING_COLUMN, "selected",
                        "`total=selected` needs a `selected` column of true and false.");
    columns |= data->columns[FID_COLUMN_WEIGHT].values ? FID_COLUMN(WEIGHT) : 0;
    columns |= options->method == FID_METHOD_GIVEN ? FID_COLUMN(LFDR) : 0;
    columns |= options->total == FID_TOTAL_SELECTED ? FID_COLUMN(SELECTED) : 0;
    reading->input.columns = columns;
    return fid_screen_flawed(data, columns, error);
}

/* A statistic that is read because the estimate was in doubt must not pass for that estimate. */
static void set_traits(const fid_data_t *data, const fid_choice_t *choice, fid_reading_t *reading)
{
    const fid_sense_t *sense = &reading->sense;
    const fid_form_t *form = sense->form;
    bool by_estimate = form->needs & FID_COLUMN(ESTIMATE);
    reading->name = fid_column_names[by_estimate ? sense->estimate : form->column];
    reading->has_effects = fid_form_is(form, FID_FORM_EFFECTS) && !choice->passed_over.form;
    reading->squared = fid_form_is(form, FID_FORM_SQUARED);
    reading->has_sign = fid_form_is(form, FID_FORM_EFFECTS) && !reading->squared;
    reading->is_t = !reading->squared && sense->df != FID_DF_NONE;
    reading->dimension = data->dimension;
    reading->input.statistic_is = sense->other_meaning ? FID_COLUMN_CHISQ
                                  : reading->is_t      ? FID_COLUMN_T
                                                       : FID_COLUMN_Z;
}

/* ---- Units ---- */

static void choose_default_units(const fid_sense_t *sense, fid_input_t *input)
{
    const fid_form_t *form = sense->form;
    input->kind = sense->is_ratio ? FID_KIND_RATIO : form->kind;
    input->scale = sense->is_ratio                ? FID_SCALE_LOG
                   : form->kind == FID_KIND_RATIO ? FID_SCALE_RATIO
                   : form->kind == FID_KIND_RATE  ? FID_SCALE_RATE
                                                  : FID_SCALE_UNSET;
    if (!fid_form_is(form, FID_FORM_ARMS))
        return;
    if (sense->effect == FID_EFFECT_RATIO) {
        input->scale = FID_SCALE_LIFT;
    } else if (sense->effect == FID_EFFECT_ODDS_RATIO) {
        input->kind = FID_KIND_ODDS_RATIO;
    } else {
        input->kind = FID_KIND_ESTIMATE;
        input->scale = FID_SCALE_UNSET;
    }
}

/* `scale` says of a plain estimate that it is the log of a ratio. */
static fid_status_t choose_units(const fid_choice_t *choice, const fid_options_t *options,
                                 fid_reading_t *reading, fid_error_t *error)
{
    const fid_sense_t *sense = &choice->sense;
    fid_input_t *input = &reading->input;
    choose_default_units(sense, input);
    if (input->kind == FID_KIND_ODDS_RATIO && sense->form != &fid_form_two_counts)
        return FID_FAIL(error, FID_CONFLICTING_OPTIONS, "effect",
                        "Means have no odds. Set `effect=ratio` or `effect=difference`.");
    if (options->scale == FID_SCALE_UNSET || choice->passed_over.form)
        return FID_OK;
    bool is_rate = input->kind == FID_KIND_RATE;
    if (is_rate && options->scale == FID_SCALE_RATIO) /* of successes to trials */
        return FID_OK;
    bool is_plain =
        fid_reads(reading, FID_COLUMN_ESTIMATE) && !sense->is_ratio && reading->has_sign;
    if ((input->scale == FID_SCALE_UNSET && !is_plain) ||
        options->scale == (is_rate ? FID_SCALE_LIFT : FID_SCALE_RATE))
        return FID_FAIL(error, FID_CONFLICTING_OPTIONS, "scale",
                        "`scale=%s` does not suit these rows, which are not %s. Leave it out.",
                        fid_scale_names[options->scale],
                        options->scale == FID_SCALE_RATE ? "rates" : "ratios");
    if (is_plain && options->scale == FID_SCALE_RATIO && choice->may_be_ratios && !options->fit)
        return FID_FAIL(error, FID_CONFLICTING_OPTIONS, "scale",
                        "With `scale`, `estimate` is taken for the log of a ratio, but these are "
                        "all positive. If they are ratios, name them with `odds_ratio_column`; if "
                        "they are logs, set `scale=log` or `scale=lift`.");
    input->kind = is_plain ? FID_KIND_RATIO : input->kind;
    input->scale = options->scale;
    return FID_OK;
}

static fid_status_t choose_null_value(const fid_options_t *options, size_t groups,
                                      fid_reading_t *reading, fid_error_t *error)
{
    const fid_form_t *form = reading->sense.form;
    double asked = options->null_value;
    bool is_number = isfinite(asked);
    if (reading->sense.is_ratio && options->scale == FID_SCALE_UNSET &&
        (is_number || !isnan(options->threshold)))
        return FID_FAIL(error, FID_CONFLICTING_OPTIONS, is_number ? "null_value" : "threshold",
                        "Beside a column of ratios, `%s` could be a ratio or its log. Say which, "
                        "with `scale=ratio` or `scale=log`; results then have the same units.",
                        is_number ? "null_value" : "threshold");
    if (asked == FID_POOLED && !reading->has_sign)
        return FID_FAIL(error, FID_CONFLICTING_OPTIONS, "null_value",
                        "`null_value=pooled` needs one effect a row, which `%s` does not give.",
                        reading->name);
    /* One arm has no null of its own. */
    bool is_pooled = asked == FID_POOLED || form == &fid_form_rate || form == &fid_form_mean;
    reading->null_value = is_number ? fid_scale_in(reading->input.scale, asked)
                          : options->fit && reading->has_effects
                              ? fid_value_number(options->fit, "null_value")
                          : is_pooled ? FID_POOLED
                                      : 0;
    for (size_t group = 0; options->fits && !is_number && reading->has_effects && group < groups;
         group++)
        if (fid_value_number(options->fits[group], "null_value") != reading->null_value)
            reading->fits = options->fits;
    if (is_number && !isfinite(reading->null_value))
        return FID_FAIL(error, FID_INVALID_OPTION, "null_value",
                        "`null_value` is %.15g, which no %s can be.", asked,
                        fid_scale_names[reading->input.scale]);
    return FID_OK;
}

fid_status_t fid_reading_choose(const fid_data_t *data, const fid_options_t *options,
                                bool needs_effects, fid_reading_t *reading, fid_error_t *error)
{
    FID_TRY(check_shape(data, error));
    FID_TRY(fid_vectors_check(data, options, error));
    FID_TRY(check_named(data, error));
    fid_choice_t choice;
    needs_effects |= fid_or(options->null_value, 0) != 0;
    FID_TRY(fid_choose_form(data, options, needs_effects, &choice, error));
    *reading = (fid_reading_t){.sense = choice.sense, .input.n_tests = NAN};
    FID_TRY(list_columns(data, options, reading, error));
    if (!isnan(options->ci_level) && !(choice.present & FID_LIMIT_COLUMNS))
        return FID_FAIL(error, FID_CONFLICTING_OPTIONS, "ci_level",
                        "`ci_level` is the level of the table's own limits, and it has none. The "
                        "level of the results is `level`.");
    set_traits(data, &choice, reading);
    FID_TRY(choose_units(&choice, options, reading, error));
    FID_TRY(choose_null_value(options, data->groups, reading, error));
    fid_columns_t pair = FID_COLUMN(P) | FID_COLUMN(ADJUSTED_P);
    bool is_settled = options->fit || fid_cut_is_stated(options);
    if ((choice.present & pair) == pair && !is_settled && !fid_reads(reading, FID_COLUMN_WEIGHT))
        reading->input.n_tests = fid_infer_n_tests(data);
    fid_sentence_write(&choice, reading->null_value == FID_POOLED, &reading->input);
    return FID_OK;
}
