/* Which of the columns that were sent make the statistic. */
#include "input/plan.h"

#define COLUMN(name) FID_BIT(FID_COLUMN_##name)

/* In order of preference. */
static const struct {
    fid_source_t source;
    uint32_t needs, may_use;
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

static fid_status_t explain_missing(uint32_t present, fid_error_t *error)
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

static fid_status_t check_shape(const fid_data_t *data, uint32_t present, fid_error_t *error)
{
    if (data->dimension > FID_MAX_DIMENSION)
        return FID_FAIL(error, FID_LIMIT_EXCEEDED, "estimate",
                        "The estimates have %zu parts each; the limit is %d.", data->dimension,
                        FID_MAX_DIMENSION);
    uint32_t pair = COLUMN(ESTIMATE) | COLUMN(COVARIANCE);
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

static uint32_t present_in(const fid_data_t *data)
{
    uint32_t present = 0;
    for (unsigned column = 0; column < FID_COLUMN_COUNT; column++)
        present |= data->columns[column].values ? FID_BIT(column) : 0;
    return present;
}

/* The columns of the first source that is all there, or 0. */
static uint32_t choose(uint32_t present, fid_method_t method, fid_source_t *source)
{
    uint32_t extra = COLUMN(WEIGHT) | (method == FID_METHOD_GIVEN ? COLUMN(LFDR) : 0);
    for (size_t i = 0; i < sizeof sources / sizeof *sources; i++) {
        if ((present & sources[i].needs) == sources[i].needs) {
            *source = sources[i].source;
            return present & (sources[i].needs | sources[i].may_use | extra);
        }
    }
    return 0;
}

uint32_t fid_columns_needed(const fid_data_t *data, const fid_options_t *options)
{
    fid_source_t source;
    return choose(present_in(data), options->method, &source);
}

fid_status_t fid_plan_choose_source(const fid_data_t *data, fid_plan_t *plan, fid_error_t *error)
{
    if (data->rows == 0)
        return FID_FAIL(error, FID_NO_ROWS, NULL, "There are no rows. Send at least one.");
    uint32_t present = present_in(data);
    FID_TRY(check_shape(data, present, error));
    if (plan->method == FID_METHOD_GIVEN && !(present & COLUMN(LFDR)))
        return FID_FAIL(error, FID_MISSING_COLUMN, "lfdr",
                        "`method=given` needs an `lfdr` column.");
    plan->choices.columns = choose(present, plan->method, &plan->source);
    return plan->choices.columns ? FID_OK : explain_missing(present, error);
}
