/* Each fixed limit is exact at its edge, and its error gives the number. */
#include "results.h"

static void expect_edge(job_t at, job_t past, const char *subject, const char *limit)
{
    about("%s", subject);
    run(at);
    result_t result = attempt(past);
    expect_that(result.status == FID_LIMIT_EXCEEDED || result.status == FID_INVALID_OPTION ||
                result.status == FID_INVALID_VALUE);
    assert_string_equal(result.error.subject, subject);
    if (!strstr(result.error.detail, limit))
        fail_msg("no %s in: %s", limit, result.error.detail);
}

#define OPTION_EDGE(option, edge, beyond, limit)                                                   \
    do {                                                                                           \
        job_t at = eight_schools(8), past = at;                                                    \
        at.options.method = past.options.method = FID_METHOD_UNSET;                                \
        at.options.option = (edge);                                                                \
        past.options.option = (beyond);                                                            \
        expect_edge(at, past, #option, limit);                                                     \
    } while (0)

static void limits_on_options(void **state)
{
    double *values = NEW(double, FID_MAX_LOCATIONS + 1);
    EACH(j, FID_MAX_LOCATIONS + 1)
        values[j] = 0.1 * (double)(j + 1);
    OPTION_EDGE(locations, ((fid_list_t){values, 100}), ((fid_list_t){values, 101}),
                "limit is 100");
    OPTION_EDGE(plan_se, ((fid_list_t){values, 100}), ((fid_list_t){values, 101}), "limit is 100");
    OPTION_EDGE(locations, LIST(-1000), LIST(-1000.001), "1000");
    OPTION_EDGE(n_components, 8, 9, "to 8");
    OPTION_EDGE(draws, 1e6, 1e6 + 1, "1000000");
    OPTION_EDGE(n_tests, 1e12, 1e12 + 1, "1e12");
    OPTION_EDGE(null_band, 1e6, 1e6 + 1, "1e6");
}

static void limits_on_the_data(void **state)
{
    job_t at = list_job(LIST(0.5, -1)), past = at;
    COLUMN(at, WEIGHT) = column_of((const double[]){1e12 - 1, 1});
    COLUMN(past, WEIGHT) = column_of((const double[]){1e12, 1});
    expect_edge(at, past, "count", "1000000000001; the limit is 1000000000000");

    at = empty_job(1);
    COLUMN(at, CHISQ) = constant(10100);
    past = at;
    COLUMN(at, DF) = constant(10000);
    COLUMN(past, DF) = constant(10000.01);
    expect_edge(at, past, "df", "10000");

    at = eight_schools(8);
    at.data.group = NEW(uint32_t, 8);
    past = at;
    at.data.groups = FID_MAX_GROUPS;
    past.data.groups = FID_MAX_GROUPS + 1;
    expect_edge(at, past, "group", "limit is 100000");

    reseed(1);
    past = form_job(FORM_Z, 1001);
    past.options.draws = FID_MAX_DRAWS;
    past.options.optional_fields = FIELD_BIT(LFDR);
    expect_edge(with_range(past, 0, 1000), past, "draws", "1000000000");
}

static job_t vectors_of(size_t parts)
{
    job_t job = empty_job(1);
    double *matrix = NEW(double, parts *parts);
    EACH(k, parts)
        matrix[k * parts + k] = 1;
    job.data.dimension = parts;
    COLUMN(job, ESTIMATE) = column_of(matrix);
    COLUMN(job, COVARIANCE) = column_of(matrix);
    return job;
}

static void the_limit_on_a_vector(void **state)
{
    expect_edge(vectors_of(64), vectors_of(65), "estimate", "limit is 64");
}

int main(void)
{
    const struct CMUnitTest tests[] = {TEST(limits_on_options), TEST(limits_on_the_data),
                                       TEST(the_limit_on_a_vector)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
