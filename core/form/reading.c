/* Which of the columns that were sent make the statistic. */
#include "form/form.h"

const char *const fid_column_names[] = {"estimate", "se",    "df",       "t",
                                        "z",        "p",     "chisq",    "covariance",
                                        "lfdr",     "count", "selected", NULL};
const char *const fid_effect_names[] = {"ratio", "difference", "odds-ratio", NULL};

_Static_assert(FID_COLUMN_KINDS <= 64, "fid_columns_t has one bit for each column");

#define COLUMN(name) FID_BIT(FID_COLUMN_##name)

/* In order of preference. */
static const struct {
    fid_source_t source;
    fid_columns_t needs, may_use;
} sources[] = {
    {FID_SOURCE_VECTOR, COLUMN(ESTIMATE) | COLUMN(COVARIANCE), 0},
    {FID_SOURCE_ESTIMATE_SE, COLUMN(ESTIMATE) | COLUMN(SE), COLUMN(DF)},
    {FID_SOURCE_ESTIMATE_T, COLUMN(ESTIMATE) | COLUMN(T) | COLUMN(DF), 0},
    {FID_SOURCE_ESTIMATE_T, COLUMN(ESTIMATE) | COLUMN(T) | COLUMN(P), 0},
    {FID_SOURCE_ESTIMATE_Z, COLUMN(ESTIMATE) | COLUMN(Z), 0},
    {FID_SOURCE_T, COLUMN(T) | COLUMN(DF), 0},
    {FID_SOURCE_CHISQ, COLUMN(CHISQ) | COLUMN(DF), 0},
    {FID_SOURCE_Z, COLUMN(Z), 0},
    {FID_SOURCE_T, COLUMN(T) | COLUMN(P), 0},
    {FID_SOURCE_P, COLUMN(P), 0},
};

static fid_status_t explain_missing(fid_columns_t present, fid_error_t *error)
{
    if (present & COLUMN(T))
        return FID_FAIL(error, FID_MISSING_COLUMN, "df",
                        "`t` needs `df`, or `p` to solve it from. If the statistic is normal, "
                        "send it as `z`.");
    if (present & COLUMN(CHISQ))
        return FID_FAIL(error, FID_MISSING_COLUMN, "df", "`chisq` needs `df`.");
    if (present & COLUMN(ESTIMATE))
        return FID_FAIL(error, FID_MISSING_COLUMN, "se",
                        "`estimate` needs its standard error, `se`, or the statistic `t` or `z`.");
    return FID_FAIL(error, FID_MISSING_COLUMN, "estimate",
                    "No statistic was found. Send `estimate` with `se`, or `t` with `df`, or `z`, "
                    "or `p`, or `chisq` with `df`.");
}

static fid_status_t check_shape(const fid_data_t *data, fid_columns_t present, fid_error_t *error)
{
    if (data->dimension > FID_MAX_DIMENSION)
        return FID_FAIL(error, FID_LIMIT_EXCEEDED, "estimate",
                        "The estimates have %zu parts each; the limit is %d.", data->dimension,
                        FID_MAX_DIMENSION);
    fid_columns_t pair = COLUMN(ESTIMATE) | COLUMN(COVARIANCE);
    if (data->dimension > 0 ? (present & pair) != pair : (present & COLUMN(COVARIANCE)) != 0)
        return FID_FAIL(error, FID_MISSING_COLUMN, "covariance",
                        "A vector parameter needs one vector a row in `estimate` and one matrix a "
                        "row in `covariance`.");
    if (data->group && data->groups > FID_MAX_GROUPS)
        return FID_FAIL(error, FID_LIMIT_EXCEEDED, "group",
                        "There are %zu groups; the limit is %d. Split the request.", data->groups,
                        FID_MAX_GROUPS);
    return FID_OK;
}

static fid_columns_t present_in(const fid_data_t *data)
{
    fid_columns_t present = 0;
    for (unsigned column = 0; column < FID_COLUMN_KINDS; column++)
        present |= data->columns[column].values ? FID_BIT(column) : 0;
    return present;
}

/* The columns of the first source that is all there, or 0. */
static fid_columns_t choose(fid_columns_t present, fid_method_t method, fid_source_t *source)
{
    fid_columns_t extra = COLUMN(WEIGHT) | (method == FID_METHOD_GIVEN ? COLUMN(LFDR) : 0);
    for (size_t i = 0; i < sizeof sources / sizeof *sources; i++) {
        if ((present & sources[i].needs) == sources[i].needs) {
            *source = sources[i].source;
            return present & (sources[i].needs | sources[i].may_use | extra);
        }
    }
    return 0;
}

fid_columns_t fid_columns_needed(const fid_data_t *data, const fid_options_t *options)
{
    fid_source_t source;
    return choose(present_in(data), options->method, &source);
}

static void set_traits(const fid_data_t *data, fid_reading_t *reading)
{
    fid_source_t form = reading->form;
    reading->name = fid_column_names[form == FID_SOURCE_VECTOR
                                         ? FID_COLUMN_COVARIANCE
                                         : __builtin_ctzll(reading->input.columns & ~COLUMN(DF))];
    reading->has_effects = form != FID_SOURCE_P && form != FID_SOURCE_CHISQ;
    reading->squared = form == FID_SOURCE_VECTOR || form == FID_SOURCE_CHISQ;
    reading->has_sign = reading->has_effects && !reading->squared;
    reading->is_t = !reading->squared && (reading->input.columns & (COLUMN(T) | COLUMN(DF)));
    reading->dimension = data->dimension;
}

fid_status_t fid_reading_choose(const fid_data_t *data, const fid_options_t *options,
                                bool needs_effects, fid_reading_t *reading, fid_error_t *error)
{
    (void)needs_effects;
    if (data->rows == 0)
        return FID_FAIL(error, FID_NO_ROWS, NULL, "There are no rows. Send at least one.");
    fid_columns_t present = present_in(data);
    FID_TRY(check_shape(data, present, error));
    if (options->method == FID_METHOD_GIVEN && !(present & COLUMN(LFDR)))
        return FID_FAIL(error, FID_MISSING_COLUMN, "lfdr",
                        "`method=given` needs an `lfdr` column.");
    *reading = (fid_reading_t){.input = {.scale = FID_SCALE_UNSET, .n_tests = NAN}};
    reading->input.columns = choose(present, options->method, &reading->form);
    if (!reading->input.columns)
        return explain_missing(present, error);
    set_traits(data, reading);
    bool inherits = options->fit && reading->has_effects;
    reading->null_value =
        fid_or(options->null_value, inherits ? fid_value_number(options->fit, "null_value") : 0);
    if (reading->null_value == FID_POOLED)
        return FID_FAIL(error, FID_CONFLICTING_OPTIONS, "null_value",
                        "These rows have no pooled centre.");
    return FID_OK;
}
