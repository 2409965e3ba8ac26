/* Which rows can be used, which are left out, and which values are errors. */
#include "form/steps.h"

#include "maths/chi_square.h"
#include "maths/vector.h"
#include "support/column.h"

#include <float.h>
#include <string.h>

/* A row's mark is 0, or one of these plus its column where they take one. */
enum {
    MISSING = 1,
    INFINITE = MISSING + FID_COLUMN_KINDS,
    ZERO_SE = INFINITE + FID_COLUMN_KINDS,
    ZERO_COUNT,
    NO_GROUP,
    NO_SE,
    MARKS
};

#define REASONS(column, name)                                                                      \
    [MISSING + FID_COLUMN_##column] = name " is missing",                                          \
               [INFINITE + FID_COLUMN_##column] = name " is infinite"

const char *fid_skip_reason(uint8_t skipped)
{
    static const char *const reasons[MARKS] = {
        REASONS(ESTIMATE, "estimate"),
        REASONS(SE, "se"),
        REASONS(DF, "df"),
        REASONS(T, "t"),
        REASONS(Z, "z"),
        REASONS(P, "p"),
        REASONS(CHISQ, "chisq"),
        REASONS(COVARIANCE, "covariance"),
        REASONS(LFDR, "lfdr"),
        REASONS(WEIGHT, "count"),
        [ZERO_SE] = "se is 0",
        [ZERO_COUNT] = "count is 0",
        [NO_GROUP] = "group is missing",
        [NO_SE] = "se cannot be recovered from a zero",
    };
    return reasons[skipped];
}

/* Values from `low` to `high` are used as they are. */
typedef struct {
    double low, high;
    uint8_t at_zero;
    const char *accepts;
} rule_t;

static rule_t rule_of(fid_column_id_t column, const fid_reading_t *reading)
{
    switch (column) {
    case FID_COLUMN_SE:
        return (rule_t){DBL_TRUE_MIN, DBL_MAX, ZERO_SE, "a standard error cannot be negative"};
    case FID_COLUMN_DF: /* tools write an infinite df for a normal statistic */
        return reading->form == FID_SOURCE_CHISQ
                   ? (rule_t){0.01, FID_MAX_CHI_SQUARE_DF, 0, "it must be from 0.01 to 10000"}
                   : (rule_t){0.01, INFINITY, 0, "it must be positive (at least 0.01)"};
    case FID_COLUMN_P:
    case FID_COLUMN_LFDR:
        return (rule_t){0, 1, 0, "it must be from 0 to 1"};
    case FID_COLUMN_CHISQ:
        return (rule_t){0, DBL_MAX, 0, "it cannot be negative"};
    case FID_COLUMN_WEIGHT:
        return (rule_t){1, DBL_MAX, ZERO_COUNT, "it must be a whole number of rows"};
    default:
        return (rule_t){-DBL_MAX, DBL_MAX, 0, "it must be a number"};
    }
}

FID_VECTORISED static bool all_within(const double *values, size_t count, double low, double high)
{
    size_t inside = 0;
    for (size_t i = 0; i < count; i++)
        inside += (values[i] >= low) & (values[i] <= high);
    return inside == count;
}

static void mark(uint8_t *skipped, size_t first, size_t count, unsigned reason)
{
    for (size_t row = first; row < first + count; row++)
        if (skipped[row] == 0)
            skipped[row] = (uint8_t)reason;
}

static fid_status_t screen_column(const fid_data_t *data, fid_column_id_t id, rule_t rule,
                                  uint8_t *skipped, fid_error_t *error)
{
    fid_column_t column = data->columns[id];
    size_t parts = data->dimension > 0 ? data->dimension : 1;
    size_t width = id == FID_COLUMN_ESTIMATE     ? parts
                   : id == FID_COLUMN_COVARIANCE ? parts * parts
                                                 : 1;
    size_t count = (column.constant ? 1 : data->rows) * width;
    bool whole = id == FID_COLUMN_WEIGHT;
    if (!whole && all_within(column.values, count, rule.low, rule.high))
        return FID_OK;
    for (size_t i = 0; i < count; i++) {
        double value = column.values[i];
        if (value >= rule.low && value <= rule.high && !(whole && value > floor(value)))
            continue;
        unsigned reason = isnan(value)   ? MISSING + id
                          : isinf(value) ? INFINITE + id
                          : value == 0   ? rule.at_zero
                                         : 0;
        if (reason == 0)
            return FID_FAIL_AT(error, FID_INVALID_VALUE, fid_column_names[id], i / width,
                               "`%s` is %.15g, but %s.", fid_column_names[id], value, rule.accepts);
        mark(skipped, i / width, column.constant ? data->rows : 1, reason);
    }
    return FID_OK;
}

/* The se is estimate / statistic, so their signs must agree. A zero hides it, which matters to the
 * statistic only if the null value moves. */
static fid_status_t screen_ratio(const fid_data_t *data, fid_column_id_t id, double null_value,
                                 uint8_t *skipped, fid_error_t *error)
{
    for (size_t row = 0; row < data->rows; row++) {
        double estimate = fid_column_at(data->columns[FID_COLUMN_ESTIMATE], row, NAN);
        double statistic = fid_column_at(data->columns[id], row, NAN), se = estimate / statistic;
        if (skipped[row] == 0 && se < 0 && isfinite(se))
            return FID_FAIL_AT(error, FID_INVALID_VALUE, fid_column_names[id], row,
                               "`%s` is %.15g and `estimate` is %.15g, which would make the "
                               "standard error negative. Send `se`, or a statistic with its sign.",
                               fid_column_names[id], statistic, estimate);
        if (null_value != 0 && !isnormal(se))
            mark(skipped, row, 1, NO_SE);
    }
    return FID_OK;
}

static fid_status_t screen_groups(const fid_data_t *data, uint8_t *skipped, fid_error_t *error)
{
    for (size_t row = 0; row < data->rows; row++) {
        if (data->group[row] == FID_NO_GROUP)
            mark(skipped, row, 1, NO_GROUP);
        else if (data->group[row] >= data->groups)
            return FID_FAIL_AT(error, FID_INVALID_VALUE, "group", row,
                               "`group` must be below the number of groups.");
    }
    return FID_OK;
}

fid_status_t fid_screen_rows(const fid_data_t *data, const fid_reading_t *reading, uint8_t *skipped,
                             fid_error_t *error)
{
    memset(skipped, 0, data->rows);
    for (fid_column_id_t id = 0; id < FID_COLUMN_KINDS; id++)
        if (fid_reads(reading, id))
            FID_TRY(screen_column(data, id, rule_of(id, reading), skipped, error));
    if (reading->form == FID_SOURCE_ESTIMATE_T || reading->form == FID_SOURCE_ESTIMATE_Z)
        FID_TRY(screen_ratio(data,
                             reading->form == FID_SOURCE_ESTIMATE_T ? FID_COLUMN_T : FID_COLUMN_Z,
                             reading->null_value, skipped, error));
    return data->group ? screen_groups(data, skipped, error) : FID_OK;
}
