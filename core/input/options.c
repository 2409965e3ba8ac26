/* The options' starting values, and the range of each on its own. */
#include "input/plan.h"

#include <float.h>

#define BELOW_ONE (1 - DBL_EPSILON / 2)
#define MAX_KNOWN_LOCATION 1000.0

fid_options_t fid_options_default(void)
{
    return (fid_options_t){
        .shape = FID_SHAPE_UNSET,
        .alternative = FID_ALTERNATIVE_UNSET,
        .family = FID_FAMILY_UNSET,
        .null_model = FID_NULL_UNSET,
        .pi0_uncertainty = FID_UNCERTAINTY_UNSET,
        .scale = FID_SCALE_UNSET,
        .effect = FID_EFFECT_UNSET,
        .total = FID_TOTAL_UNSET,
        .n_tests = NAN,
        .ci_level = NAN,
        .level = NAN,
        .limit_level = NAN,
        .null_band = NAN,
        .null_value = NAN,
        .fdr = NAN,
        .threshold = NAN,
        .draws = NAN,
        .seed = NAN,
        .n_components = NAN,
        .null_mean = NAN,
        .null_sd = NAN,
        .p_max = NAN,
    };
}

static const struct {
    const char *name;
    size_t offset;
    double low, high;
    bool whole;
    const char *accepts;
} ranges[] = {
#define OPTION(name) #name, offsetof(fid_options_t, name)
    {OPTION(level), DBL_MIN, BELOW_ONE, false, "between 0 and 1, such as 0.95"},
    {OPTION(limit_level), DBL_MIN, BELOW_ONE, false, "between 0 and 1, such as 0.8"},
    {OPTION(null_band), 0, 1e6, false, "a number of standard errors from 0 up, such as 0.25"},
    {OPTION(null_value), -DBL_MAX, FID_POOLED, false, "a finite number, or pooled"},
    {OPTION(fdr), DBL_MIN, BELOW_ONE, false, "between 0 and 1, such as 0.05"},
    {OPTION(threshold), -DBL_MAX, DBL_MAX, false, "a finite number"},
    {OPTION(draws), 1, FID_MAX_DRAWS, true, "a whole number from 1 to 1000000"},
    {OPTION(seed), 0, UINT32_MAX, true, "a whole number from 0 to 4294967295"},
    {OPTION(n_components), 2, FID_MAX_FREE_COMPONENTS, true,
     "a whole number from 2 to 8, counting the null"},
    {OPTION(null_mean), -1e6, 1e6, false, "a number on the z scale, between -1e6 and 1e6"},
    {OPTION(null_sd), 1e-6, 1e6, false, "a positive number on the z scale, from 1e-6 to 1e6"},
    {OPTION(p_max), 1e-100, 1, false, "above 0 (at least 1e-100) and at most 1"},
    {OPTION(n_tests), 1, 1e12, true, "a whole number from 1 to 1e12"},
    {OPTION(ci_level), DBL_MIN, BELOW_ONE, false, "between 0 and 1, such as 0.95"},
#undef OPTION
};

static fid_status_t check_numbers(const fid_options_t *options, fid_error_t *error)
{
    for (size_t i = 0; i < sizeof ranges / sizeof *ranges; i++) {
        double value = *(const double *)((const char *)options + ranges[i].offset);
        if (value < ranges[i].low || value > ranges[i].high ||
            (ranges[i].whole && value > floor(value)))
            return FID_FAIL(error, FID_INVALID_OPTION, ranges[i].name,
                            "`%s` is %.15g, but must be %s.", ranges[i].name, value,
                            ranges[i].accepts);
    }
    return FID_OK;
}

static fid_status_t check_choices(const fid_options_t *options, fid_error_t *error)
{
    const struct {
        const char *name;
        int value, first, last;
    } choices[] = {
        {"method", (int)options->method, 0, FID_METHOD_GIVEN},
        {"scale", options->scale, -1, FID_SCALE_LIFT},
        {"effect", options->effect, -1, FID_EFFECT_ODDS_RATIO},
        {"total", options->total, -1, FID_TOTAL_ALL},
        {"shape", options->shape, -1, FID_SHAPE_HIGHEST_DENSITY},
        {"alternative", options->alternative, -1, FID_LESS},
        {"family", options->family, -1, FID_FAMILY_COUNT - 1},
        {"null_model", options->null_model, -1, FID_NULL_EMPIRICAL},
        {"pi0_uncertainty", options->pi0_uncertainty, -1, FID_UNCERTAINTY_BOOTSTRAP},
    };
    for (size_t i = 0; i < sizeof choices / sizeof *choices; i++)
        if (choices[i].value < choices[i].first || choices[i].value > choices[i].last)
            return FID_FAIL(error, FID_INVALID_OPTION, choices[i].name,
                            "`%s` is not one of its enumeration's values.", choices[i].name);
    return FID_OK;
}

static fid_status_t check_tails(fid_list_t tails, fid_error_t *error)
{
    if (tails.count == 0 || (tails.count == 2 && tails.values[0] >= 0 &&
                             tails.values[0] < tails.values[1] && tails.values[1] <= 1))
        return FID_OK;
    return FID_FAIL(error, FID_INVALID_OPTION, "tails",
                    "`tails` must be two rising probabilities from 0 to 1, such as 0.025 and "
                    "0.975.");
}

static fid_status_t check_locations(fid_list_t locations, fid_error_t *error)
{
    if (locations.count > FID_MAX_LOCATIONS)
        return FID_FAIL(error, FID_LIMIT_EXCEEDED, "locations",
                        "`locations` has %zu values; the limit is %d.", locations.count,
                        FID_MAX_LOCATIONS);
    for (size_t j = 0; j < locations.count; j++) {
        double location = locations.values[j];
        if (location == 0 || !(fabs(location) <= MAX_KNOWN_LOCATION))
            return FID_FAIL(error, FID_INVALID_OPTION, "locations",
                            "`locations` holds %.15g. Give only the real effects, in standard "
                            "errors from -1000 to 1000; the null, 0, is always included.",
                            location);
        for (size_t earlier = 0; earlier < j; earlier++)
            if (locations.values[earlier] == location)
                return FID_FAIL(error, FID_INVALID_OPTION, "locations",
                                "`locations` holds %.15g twice; give each value once.", location);
    }
    return FID_OK;
}

fid_status_t fid_options_check_ranges(const fid_options_t *options, fid_error_t *error)
{
    FID_TRY(check_choices(options, error));
    FID_TRY(check_numbers(options, error));
    FID_TRY(check_tails(options->tails, error));
    return check_locations(options->locations, error);
}
