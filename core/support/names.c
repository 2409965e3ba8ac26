/* How the API spells each enumeration. */
#include <fiducia.h>

const char *const fid_method_names[] = {"propagated", "elfdr",     "limit", "mle",
                                        "confidence", "histogram", "given", NULL};
const char *const fid_shape_names[] = {"equal-tailed", "highest-density", NULL};
const char *const fid_alternative_names[] = {"two-sided", "greater", "less", NULL};
const char *const fid_family_names[] = {"normal",   "folded-normal", "t",
                                        "folded-t", "chi-square",    NULL};
const char *const fid_null_model_names[] = {"theoretical", "empirical", NULL};
const char *const fid_uncertainty_names[] = {"likelihood", "bootstrap", NULL};
const char *const fid_total_names[] = {"selected", "gains", "losses", "all", NULL};
const char *const fid_model_names[] = {"grid", "known", "free", NULL};

const char *const fid_field_names[] = {
    [FID_FIELD_ESTIMATE] = "estimate",
    [FID_FIELD_SE] = "se",
    [FID_FIELD_DF] = "df",
    [FID_FIELD_Z] = "z",
    [FID_FIELD_P] = "p",
    [FID_FIELD_CI_LOWER] = "ci_lower",
    [FID_FIELD_CI_UPPER] = "ci_upper",
    [FID_FIELD_LOWER] = "lower",
    [FID_FIELD_UPPER] = "upper",
    [FID_FIELD_LFDR] = "lfdr",
    [FID_FIELD_Q_VALUE] = "q_value",
    [FID_FIELD_DISCOVERY] = "discovery",
    [FID_FIELD_NULL_MASS] = "null_mass",
    [FID_FIELD_MEAN] = "mean",
    [FID_FIELD_SD] = "sd",
    [FID_FIELD_MEDIAN] = "median",
    [FID_FIELD_INCLUDES_NULL] = "includes_null",
    [FID_FIELD_PROB_POSITIVE] = "prob_positive",
    [FID_FIELD_PROB_NEGATIVE] = "prob_negative",
    [FID_FIELD_LFSR] = "lfsr",
    [FID_FIELD_LFDR_LOWER] = "lfdr_lower",
    [FID_FIELD_LFDR_UPPER] = "lfdr_upper",
    [FID_FIELD_SHRUNK] = "shrunk",
    [FID_FIELD_PROB_ABOVE] = "prob_above",
    [FID_FIELD_PROB_BELOW] = "prob_below",
    [FID_FIELD_RADIUS] = "radius",
    [FID_FIELD_COUNT] = NULL,
};

const char *fid_status_code(fid_status_t status)
{
    static const char *const codes[FID_STATUS_COUNT] = {
        [FID_OK] = "ok",
        [FID_NO_MEMORY] = "no_memory",
        [FID_CANCELLED] = "cancelled",
        [FID_INVALID_OPTION] = "invalid_option",
        [FID_CONFLICTING_OPTIONS] = "conflicting_options",
        [FID_INVALID_VALUE] = "invalid_value",
        [FID_MISSING_COLUMN] = "missing_column",
        [FID_NO_ROWS] = "no_rows",
        [FID_TOO_FEW_ROWS] = "too_few_rows",
        [FID_NO_NULL_PEAK] = "no_null_peak",
        [FID_FILTERED_INPUT] = "filtered_input",
        [FID_INVALID_FIT] = "invalid_fit",
        [FID_LIMIT_EXCEEDED] = "limit_exceeded",
        [FID_COLUMNS_DISAGREE] = "columns_disagree",
    };
    return (unsigned)status < FID_STATUS_COUNT ? codes[status] : "unknown";
}
