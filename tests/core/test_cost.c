/* What the estimate of an analysis's cost counts. `make bench-cost` holds it against the clock. */
#include "paths.h"

static void groups_count_and_draws_only_where_they_are_made(void **state)
{
    job_t whole = job_on_path(FORM_Z, 8000, 0), job = job_on_path(FORM_Z, 8000, 1000);
    double plain = fid_cost(&job.data, &job.options);
    expect_between(plain / fid_cost(&whole.data, &whole.options), 3, 100);
    job.options.draws = 1e5;
    expect_between(fid_cost(&job.data, &job.options) / plain, 30, 1000);
    job.options.optional_fields = FIELD_BIT(LFDR);
    expect_between(fid_cost(&job.data, &job.options) / plain, 0, 1);
    job.options.draws = 1e300;
    expect_near(fid_cost(&job.data, &job.options), 0, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(groups_count_and_draws_only_where_they_are_made),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
