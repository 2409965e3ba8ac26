/* How the API spells each enumeration. */
#include <fiducia.h>

const char *const fid_shape_names[] = {"equal-tailed", "highest-density", NULL};
const char *const fid_alternative_names[] = {"two-sided", "greater", "less", NULL};
const char *const fid_family_names[] = {"normal",   "folded-normal", "t",
                                        "folded-t", "chi-square",    NULL};
const char *const fid_null_model_names[] = {"theoretical", "empirical", NULL};
const char *const fid_uncertainty_names[] = {"likelihood", "bootstrap", NULL};
const char *const fid_total_names[] = {"selected", "gains", "losses", "all", NULL};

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
