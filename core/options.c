/* The table of options. docs/method.md says why each default is what it is. */
#include "options.h"

#include <float.h>

#define BELOW_ONE (1 - DBL_EPSILON / 2)
#define MAX_KNOWN_LOCATION 1000.0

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

static fid_status_t check_planned(fid_list_t se, fid_error_t *error)
{
    if (se.count > FID_MAX_PLANNED_TESTS)
        return FID_FAIL(error, FID_LIMIT_EXCEEDED, "plan_se",
                        "`plan_se` has %zu values; the limit is %d.", se.count,
                        FID_MAX_PLANNED_TESTS);
    for (size_t i = 0; i < se.count; i++)
        if (!(se.values[i] > 0 && isfinite(se.values[i])))
            return FID_FAIL(error, FID_INVALID_OPTION, "plan_se",
                            "`plan_se` holds %.15g, but a standard error must be positive.",
                            se.values[i]);
    return FID_OK;
}

typedef struct {
    fid_option_t about;
    fid_needs_t serves; /* 0 if it always bears on the results */
    bool whole;         /* a number must be */
    bool of_paper;      /* only the paper's methods have it; of a choice, any after `common` */
    int common;
    /* Of a number. A default that depends on the data or on a stored fit is in resolve.c. */
    double low, high;
    const char *accepts;
    double fallback; /* 0 for none */
    /* Of a list. */
    fid_status_t (*check)(fid_list_t list, fid_error_t *error);
} option_row_t;

// clang-format off
#define OPTION(name, kind, choices) .about = {#name, offsetof(fid_options_t, name), kind, choices}
#define CHOICE(name, choices) OPTION(name, FID_OPTION_CHOICE, choices)
#define NUMBERS(name, checker) OPTION(name, FID_OPTION_NUMBERS, NULL), .check = (checker)
#define RANGE(from, to, words) .low = (from), .high = (to), .accepts = (words)
#define NUMBER(name, from, to, words) OPTION(name, FID_OPTION_NUMBER, NULL), RANGE(from, to, words)
#define SHARE(name, usual) \
    NUMBER(name, DBL_MIN, BELOW_ONE, "between 0 and 1, such as " #usual), .fallback = (usual)

static const char *const pooled[] = {"pooled", NULL};

static const option_row_t table[] = {
    {CHOICE(method, fid_method_names)},
    {SHARE(level, 0.95)},
    {NUMBERS(tails, check_tails), .serves = FID_NEEDS_TAILS},
    {CHOICE(shape, fid_shape_names), .serves = FID_NEEDS_SET, .of_paper = true,
     .common = FID_SHAPE_EQUAL_TAILED},
    {SHARE(limit_level, 0.8)},
    {NUMBER(null_band, 0, 1e6, "a number of standard errors from 0 to 1e6, such as 0.25"),
     .serves = FID_NEEDS_SET, .of_paper = true},
    {NUMBER(draws, 1, FID_MAX_DRAWS, "a whole number from 1 to 1000000"), .whole = true,
     .serves = FID_NEEDS_ROWS, .of_paper = true},
    {NUMBER(seed, 0, UINT32_MAX, "a whole number from 0 to 4294967295"), .whole = true},
    {OPTION(null_value, FID_OPTION_NUMBER, pooled),
     RANGE(-DBL_MAX, FID_POOLED, "a finite number, or pooled")},
    {SHARE(fdr, 0.05), .serves = FID_NEEDS_ROWS | FID_NEEDS_FDR},
    {CHOICE(alternative, fid_alternative_names)},
    {NUMBERS(locations, check_locations), .of_paper = true},
    {NUMBER(n_components, 2, FID_MAX_FREE_COMPONENTS,
            "a whole number from 2 to 8, counting the null"), .whole = true, .of_paper = true},
    {CHOICE(family, fid_family_names)},
    {CHOICE(null_model, fid_null_model_names)},
    {NUMBER(null_mean, -1e6, 1e6, "a number on the z scale, between -1e6 and 1e6")},
    {NUMBER(null_sd, 1e-6, 1e6, "a positive number on the z scale, from 1e-6 to 1e6")},
    {NUMBER(p_max, 1e-100, 1, "above 0 (at least 1e-100) and at most 1")},
    {NUMBER(n_tests, 1, 1e12, "a whole number from 1 to 1e12"), .whole = true},
    {CHOICE(pi0_uncertainty, fid_uncertainty_names), .of_paper = true,
     .common = FID_UNCERTAINTY_UNSET},
    {OPTION(fit, FID_OPTION_TREE, NULL), .serves = FID_NEEDS_ROWS},
    {NUMBER(threshold, -DBL_MAX, DBL_MAX, "a finite number"), .serves = FID_NEEDS_ROWS},
    {NUMBER(ci_level, DBL_MIN, BELOW_ONE, "between 0 and 1, such as 0.95")},
    {CHOICE(scale, fid_scale_names)},
    {CHOICE(effect, fid_effect_names)},
    {CHOICE(total, fid_total_names)},
    {NUMBERS(plan_se, check_planned)},
};
// clang-format on

const fid_option_t *fid_option_at(size_t index)
{
    return index < FID_COUNT_OF(table) ? &table[index].about : NULL;
}

static void unset(const fid_option_t *option, fid_options_t *options)
{
    void *slot = (char *)options + option->offset;
    if (option->kind == FID_OPTION_NUMBER)
        *(double *)slot = NAN;
    else if (option->kind == FID_OPTION_NUMBERS)
        *(fid_list_t *)slot = (fid_list_t){0};
    else if (option->kind == FID_OPTION_CHOICE)
        *(int *)slot = -1;
    else
        *(const fid_value_t **)slot = NULL;
}

fid_options_t fid_options_default(void)
{
    fid_options_t options = {0};
    for (const option_row_t *row = table; row < table + FID_COUNT_OF(table); row++)
        unset(&row->about, &options);
    return options;
}

void fid_options_keep_relevant(fid_options_t *options, fid_needs_t needs)
{
    for (const option_row_t *row = table; row < table + FID_COUNT_OF(table); row++)
        if (row->serves && !(row->serves & needs))
            unset(&row->about, options);
}

const char *fid_options_of_paper(const fid_options_t *options)
{
    for (const option_row_t *row = table; row < table + FID_COUNT_OF(table); row++) {
        const void *slot = (const char *)options + row->about.offset;
        if (row->of_paper &&
            (row->about.kind == FID_OPTION_NUMBER    ? !isnan(*(const double *)slot)
             : row->about.kind == FID_OPTION_NUMBERS ? ((const fid_list_t *)slot)->count > 0
                                                     : *(const int *)slot > row->common))
            return row->about.name;
    }
    return NULL;
}

void fid_options_fill_defaults(fid_options_t *options)
{
    for (const option_row_t *row = table; row < table + FID_COUNT_OF(table); row++) {
        void *slot = (char *)options + row->about.offset;
        if (row->fallback != 0)
            *(double *)slot = fid_or(*(double *)slot, row->fallback);
    }
}

static fid_status_t check_number(const option_row_t *row, double value, fid_error_t *error)
{
    if (value < row->low || value > row->high || (row->whole && value > floor(value)))
        return FID_FAIL(error, FID_INVALID_OPTION, row->about.name,
                        "`%s` is %.15g, but must be %s.", row->about.name, value, row->accepts);
    return FID_OK;
}

static fid_status_t check_choice(const fid_option_t *option, int choice, fid_error_t *error)
{
    int known = -1;
    while (known < choice && option->choices[known + 1])
        known++;
    return known == choice ? FID_OK
                           : FID_FAIL(error, FID_INVALID_OPTION, option->name,
                                      "`%s` is not one of its enumeration's values.", option->name);
}

fid_status_t fid_options_check(const fid_options_t *options, fid_error_t *error)
{
    for (const option_row_t *row = table; row < table + FID_COUNT_OF(table); row++) {
        const void *slot = (const char *)options + row->about.offset;
        if (row->about.kind == FID_OPTION_NUMBER)
            FID_TRY(check_number(row, *(const double *)slot, error));
        else if (row->about.kind == FID_OPTION_NUMBERS)
            FID_TRY(row->check(*(const fid_list_t *)slot, error));
        else if (row->about.kind == FID_OPTION_CHOICE)
            FID_TRY(check_choice(&row->about, *(const int *)slot, error));
    }
    return FID_OK;
}
