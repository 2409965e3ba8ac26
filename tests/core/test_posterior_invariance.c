/* Changes to a table or a request that must not change the posterior. */
#include "posterior_jobs.h"

enum { CASES = 28 };

/* Rounding in a statistic may change where an iteration stops. */
#define ROUNDING 1e-4
#define OF_POSTERIOR (PLACES | CHANCES | FIELD_BIT(SD) | FIELD_BIT(EXPECTED_LOSS))

static job_t case_of(size_t seed)
{
    job_t job = posterior_job(seed, size_of_case(seed));
    job.options.total = FID_TOTAL_ALL;
    return job;
}

static void expect_same_total(const fid_summary_t *actual, const fid_summary_t *expected,
                              double unit, double tolerance)
{
    double width = total_of(expected, "upper") - total_of(expected, "lower");
    expect_near(total_of(actual, "n"), total_of(expected, "n"), 0);
    expect_near(total_of(actual, unit > 0 ? "lower" : "upper") / unit, total_of(expected, "lower"),
                tolerance * width);
    expect_near(total_of(actual, unit > 0 ? "upper" : "lower") / unit, total_of(expected, "upper"),
                tolerance * width);
}

static void row_order_does_not_matter(void **state)
{
    EACH(seed, CASES) {
        job_t job = case_of(seed);
        size_t rows = job.data.rows, *order = NEW(size_t, rows);
        EACH(row, rows)
            order[row] = row;
        gsl_ran_shuffle(generator, order, rows, sizeof *order);
        result_t plain = run(job), shuffled = run(with_rows(job, order, rows));
        expect_same(&shuffled, &plain, order, FID_ALL_FIELDS, ROUNDING);
        expect_same_total(shuffled.summary, plain.summary, 1, ROUNDING);
        tidy(state);
    }
}

static void units_do_not_matter(void **state)
{
    EACH(seed, CASES) {
        job_t job = case_of(100 + seed);
        if (!COLUMN(job, ESTIMATE).values)
            continue;
        result_t plain = run(job);
        double unit = PICK(1e-150, 1e-9, 7, 1e150);
        scale_column(&job, FID_COLUMN_ESTIMATE, unit);
        scale_column(&job, FID_COLUMN_SE, unit);
        job.options.threshold *= unit;
        result_t scaled = run(job);
        EACH(field, FID_FIELD_COUNT)
            EACH(row, OF_POSTERIOR & ~CHANCES & FID_BIT(field) ? scaled.rows : 0)
                scaled.of[field][row] /= unit;
        expect_same(&scaled, &plain, NULL, OF_POSTERIOR, ROUNDING);
        expect_same_total(scaled.summary, plain.summary, unit, ROUNDING);
        tidy(state);
    }
}

static void a_change_of_sign_mirrors_the_results(void **state)
{
    static const struct {
        fid_field_t from, to;
        double sign;
    } pairs[] = {{FID_FIELD_LOWER, FID_FIELD_UPPER, -1},
                 {FID_FIELD_UPPER, FID_FIELD_LOWER, -1},
                 {FID_FIELD_MEDIAN, FID_FIELD_MEDIAN, -1},
                 {FID_FIELD_SHRUNK, FID_FIELD_SHRUNK, -1},
                 {FID_FIELD_SD, FID_FIELD_SD, 1},
                 {FID_FIELD_LFSR, FID_FIELD_LFSR, 1},
                 {FID_FIELD_PROB_POSITIVE, FID_FIELD_PROB_NEGATIVE, 1},
                 {FID_FIELD_PROB_ABOVE, FID_FIELD_PROB_BELOW, 1},
                 {FID_FIELD_PROB_REPLICATE, FID_FIELD_PROB_REPLICATE, 1}};
    EACH(seed, CASES) {
        job_t job = case_of(200 + seed);
        result_t plain = run(job);
        scale_column(&job, FID_COLUMN_ESTIMATE, -1);
        scale_column(&job, FID_COLUMN_Z, -1);
        job.options.threshold *= -1;
        result_t mirror = run(job);
        EACH(k, COUNT(pairs)) {
            EACH(row, plain.rows) {
                double wanted = pairs[k].sign * plain.of[pairs[k].from][row];
                /* A median is sought from the same side in both. */
                double se = FIELD(plain, SE) ? FIELD(plain, SE)[row] : 1;
                expect_near(mirror.of[pairs[k].to][row], wanted,
                            pairs[k].to == FID_FIELD_MEDIAN ? 0.02 * se
                                                            : ROUNDING * fmax(1, fabs(wanted)));
            }
        }
        expect_same_total(mirror.summary, plain.summary, -1, ROUNDING);
        tidy(state);
    }
}

static void a_count_is_that_many_rows(void **state)
{
    EACH(seed, CASES) {
        job_t job = posterior_job(300 + seed, 1 + seed);
        job.options.total = FID_TOTAL_ALL;
        double *counts = NEW(double, job.data.rows);
        size_t *copies = NEW(size_t, 4 * job.data.rows), rows = 0;
        EACH(row, job.data.rows) {
            counts[row] = PICK(1, 2, 4);
            EACH(copy, (size_t)counts[row])
                copies[rows++] = row;
        }
        result_t repeated = run(with_rows(job, copies, rows));
        COLUMN(job, WEIGHT) = column_of(counts);
        result_t counted = run(job);
        expect_same(&repeated, &counted, copies, OF_POSTERIOR, 0.002);
        expect_same_total(repeated.summary, counted.summary, 1, 0.002);
        tidy(state);
    }
}

static void groups_are_separate_requests(void **state)
{
    enum { ROWS = 700, GROUPS = 3 };
    EACH(seed, 8) {
        job_t job = posterior_job(400 + seed, ROWS), grouped = job;
        uint32_t *group = NEW(uint32_t, ROWS);
        size_t *rows = NEW(size_t, GROUPS * ROWS), counts[GROUPS] = {0};
        EACH(row, ROWS) {
            size_t own = row == 0 ? 0 : chance(0.05) ? 1 : 2;
            group[row] = (uint32_t)own;
            rows[own * ROWS + counts[own]++] = row;
        }
        grouped.data.group = group;
        grouped.data.groups = GROUPS;
        grouped.options.total = job.options.total = FID_TOTAL_ALL;
        result_t together = run(grouped);
        EACH(k, GROUPS) {
            result_t alone = run(with_rows(job, rows + k * ROWS, counts[k]));
            expect_same(&alone, &together, rows + k * ROWS, FID_ALL_FIELDS, 1e-7);
            expect_same_total(fid_analysis_group(together.analysis, k), alone.summary, 1, 1e-9);
        }
        tidy(state);
    }
}

static void the_test_for_discoveries_does_not_move_intervals(void **state)
{
    EACH(seed, CASES) {
        job_t job = case_of(500 + seed);
        result_t plain = run(job);
        job.options.alternative = seed % 2 ? FID_GREATER : FID_LESS;
        result_t one_sided = run(job);
        expect_same(&one_sided, &plain, NULL, OF_POSTERIOR, ROUNDING);
        if (COLUMN(job, DF).values) {
            job.options.family = FID_FAMILY_T;
            result_t in_t = run(job);
            expect_same_places(&in_t, &plain, PLACES, 0.05);
        }
        tidy(state);
    }
}

static void a_field_does_not_depend_on_which_others_are_asked_for(void **state)
{
    EACH(seed, 8) {
        job_t job = posterior_job(600 + seed, seed < 4 ? 30 : 1000);
        result_t all = run(job);
        job.options.optional_fields = 0;
        EACH(field, FID_FIELD_COUNT) {
            job.options.fields = FID_BIT(field) & OF_POSTERIOR;
            if (!job.options.fields)
                continue;
            result_t alone = run(job);
            expect_same(&alone, &all, NULL, job.options.fields, 1e-9);
        }
        tidy(state);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(row_order_does_not_matter),
        TEST(units_do_not_matter),
        TEST(a_change_of_sign_mirrors_the_results),
        TEST(a_count_is_that_many_rows),
        TEST(groups_are_separate_requests),
        TEST(the_test_for_discoveries_does_not_move_intervals),
        TEST(a_field_does_not_depend_on_which_others_are_asked_for),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
