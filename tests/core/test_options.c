/* An option out of range is refused by name, and a conflict by both names. */
#include "results.h"

#include <stdio.h>

static void expect_conflict(job_t job, const char *option, const char *other)
{
    about("%s with %s", option, other);
    fid_error_t error = expect_refusal(job, FID_CONFLICTING_OPTIONS, NULL);
    EACH(i, 2) {
        char quoted[32];
        snprintf(quoted, sizeof quoted, "`%s`", i == 0 ? option : other);
        if (!strstr(error.detail, quoted))
            fail_msg("%s: no %s in: %s", current_case(), quoted, error.detail);
    }
}

/* Sets two options on a copy of the job. */
#define CONFLICT(job, a, a_value, b, b_value)                                                      \
    do {                                                                                           \
        job_t both = (job);                                                                        \
        both.options.a = (a_value);                                                                \
        both.options.b = (b_value);                                                                \
        expect_conflict(both, #a, #b);                                                             \
    } while (0)

/* Sets one option, which the job's column or option `other` rules out. */
#define RULED_OUT(job, a, a_value, other)                                                          \
    do {                                                                                           \
        job_t both = (job);                                                                        \
        both.options.a = (a_value);                                                                \
        expect_conflict(both, #a, other);                                                          \
    } while (0)

static job_t table(form_t form)
{
    reseed(form);
    return form_job(form, 300);
}

static void options_that_conflict_are_both_named(void **state)
{
    job_t job = table(FORM_ONE_DF);
    CONFLICT(job, locations, LIST(2), n_components, 3);
    CONFLICT(job, draws, 100, method, FID_METHOD_MLE);
    CONFLICT(job, tails, LIST(0.1, 0.9), shape, FID_SHAPE_HIGHEST_DENSITY);
    CONFLICT(job, null_band, 0.25, shape, FID_SHAPE_HIGHEST_DENSITY);
    CONFLICT(job, alternative, FID_GREATER, family, FID_FAMILY_FOLDED_T);
    CONFLICT(job, locations, LIST(-2), alternative, FID_GREATER);
    CONFLICT(job, locations, LIST(-2), family, FID_FAMILY_FOLDED_NORMAL);
    CONFLICT(job, null_sd, 1.2, null_model, FID_NULL_EMPIRICAL);
    CONFLICT(job, null_mean, 0.2, null_model, FID_NULL_THEORETICAL);
    CONFLICT(job, null_model, FID_NULL_EMPIRICAL, family, FID_FAMILY_T);
    CONFLICT(job, null_model, FID_NULL_EMPIRICAL, p_max, 0.05);
    CONFLICT(job, method, FID_METHOD_HISTOGRAM, family, FID_FAMILY_T);
    CONFLICT(job, method, FID_METHOD_HISTOGRAM, p_max, 0.05);
    CONFLICT(job, method, FID_METHOD_HISTOGRAM, null_model, FID_NULL_EMPIRICAL);
    CONFLICT(job, fields, FIELD_BIT(LFDR_UPPER), method, FID_METHOD_CONFIDENCE);
    CONFLICT(table(FORM_MANY_DF), p_max, 0.999999, family, FID_FAMILY_T);
    RULED_OUT(job, seed, 1, "draws");
    RULED_OUT(job, fields, FIELD_BIT(PROB_ABOVE), "threshold");
}

static void an_option_that_the_columns_rule_out_is_named_with_them(void **state)
{
    RULED_OUT(table(FORM_Z), family, FID_FAMILY_T, "z");
    RULED_OUT(table(FORM_Z), family, FID_FAMILY_CHI_SQUARE, "z");
    RULED_OUT(table(FORM_Z), fields, FIELD_BIT(RADIUS), "covariance");
    RULED_OUT(table(FORM_P), family, FID_FAMILY_NORMAL, "p");
    RULED_OUT(table(FORM_P), null_value, 1, "p");
    RULED_OUT(table(FORM_P), null_mean, 1, "p");
    RULED_OUT(table(FORM_CHISQ), family, FID_FAMILY_NORMAL, "chisq");
    RULED_OUT(table(FORM_CHISQ), alternative, FID_LESS, "family");
    RULED_OUT(table(FORM_CHISQ), null_value, 1, "chisq");
    RULED_OUT(table(FORM_VECTOR), family, FID_FAMILY_NORMAL, "covariance");
    RULED_OUT(table(FORM_VECTOR), tails, LIST(0.1, 0.9), "covariance");
    RULED_OUT(table(FORM_VECTOR), shape, FID_SHAPE_EQUAL_TAILED, "covariance");
    RULED_OUT(table(FORM_VECTOR), fields, FIELD_BIT(LOWER), "covariance");
    job_t job = table(FORM_VECTOR);
    COLUMN(job, DF) = constant(5);
    expect_conflict(job, "df", "covariance");
}

static void what_a_stored_fit_has_settled_cannot_be_changed(void **state)
{
    job_t job = table(FORM_Z);
    job.options.fit = describe(job)->stored;
    RULED_OUT(job, locations, LIST(2), "fit");
    RULED_OUT(job, n_components, 2, "fit");
    RULED_OUT(job, pi0_uncertainty, FID_UNCERTAINTY_BOOTSTRAP, "fit");
    RULED_OUT(job, null_model, FID_NULL_EMPIRICAL, "fit");
    RULED_OUT(job, null_mean, 1, "fit");
    RULED_OUT(job, null_sd, 2, "fit");
    RULED_OUT(job, limit_level, 0.9, "fit");
    RULED_OUT(job, p_max, 0.05, "fit");
    RULED_OUT(job, family, FID_FAMILY_FOLDED_NORMAL, "fit");
    RULED_OUT(job, alternative, FID_LESS, "fit");
    RULED_OUT(job, method, FID_METHOD_HISTOGRAM, "fit");
    job.options.limit_level = 0.8;
    job.options.family = FID_FAMILY_NORMAL;
    run(job);
    job.data.group = NEW(uint32_t, job.data.rows);
    job.data.groups = 1;
    expect_conflict(job, "group", "fit");
}

#define OUT_OF_RANGE(option, value)                                                                \
    do {                                                                                           \
        job_t job = eight_schools(8);                                                              \
        job.options.option = (value);                                                              \
        about("%s = %s", #option, #value);                                                         \
        expect_refusal(job, FID_INVALID_OPTION, #option);                                          \
    } while (0)

static void an_option_out_of_range_is_named(void **state)
{
    OUT_OF_RANGE(level, 95);
    OUT_OF_RANGE(level, 1);
    OUT_OF_RANGE(limit_level, 0);
    OUT_OF_RANGE(null_band, -1);
    OUT_OF_RANGE(null_value, -INFINITY);
    OUT_OF_RANGE(fdr, 5);
    OUT_OF_RANGE(threshold, -INFINITY);
    OUT_OF_RANGE(draws, 10.5);
    OUT_OF_RANGE(seed, -1);
    OUT_OF_RANGE(n_components, FID_MAX_FREE_COMPONENTS + 1);
    OUT_OF_RANGE(null_sd, 0);
    OUT_OF_RANGE(p_max, 0);
    OUT_OF_RANGE(tails, LIST(0.9, 0.1));
    OUT_OF_RANGE(tails, LIST(0.1));
    OUT_OF_RANGE(locations, LIST(0, 2));
    OUT_OF_RANGE(locations, LIST(2, 2));
    OUT_OF_RANGE(locations, LIST(NAN));
    OUT_OF_RANGE(family, FID_FAMILY_COUNT);
}

static void what_is_missing_or_past_a_limit_is_named(void **state)
{
    job_t job = eight_schools(8);
    job.options.method = FID_METHOD_GIVEN;
    expect_refusal(job, FID_MISSING_COLUMN, "lfdr");
    job = eight_schools(8);
    COLUMN(job, WEIGHT) = constant(1e12);
    expect_refusal(job, FID_LIMIT_EXCEEDED, "count");
    COLUMN(job, SE) = column_of(NULL);
    expect_refusal(job, FID_MISSING_COLUMN, "se");
    job = table(FORM_P);
    job.options.fields = FIELD_BIT(LOWER);
    expect_refusal(job, FID_MISSING_COLUMN, "fields");
    job = form_job(FORM_Z, 1001);
    job.options.draws = FID_MAX_DRAWS;
    expect_refusal(job, FID_LIMIT_EXCEEDED, "draws");
    expect_refusal(eight_schools(0), FID_NO_ROWS, NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(options_that_conflict_are_both_named),
        TEST(an_option_that_the_columns_rule_out_is_named_with_them),
        TEST(what_a_stored_fit_has_settled_cannot_be_changed),
        TEST(an_option_out_of_range_is_named),
        TEST(what_is_missing_or_past_a_limit_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
