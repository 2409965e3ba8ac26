/* What must hold of a row's posterior, in plain tables and in awkward ones. */
#include "posterior_jobs.h"

enum { CASES = 28 };

static void intervals_and_lfdr_limits_nest(void **state)
{
    static const double levels[] = {0.01, 0.5, 0.8, 0.95, 0.99, 0.9999};
    EACH(seed, CASES) {
        job_t job = posterior_job(seed, size_of_case(seed));
        result_t inner = {0};
        EACH(k, COUNT(levels)) {
            job.options.level = levels[k];
            result_t outer = run(job);
            EACH(row, inner.rows) {
                expect_between(FIELD(inner, LOWER)[row], FIELD(outer, LOWER)[row], INFINITY);
                expect_between(FIELD(inner, UPPER)[row], -INFINITY, FIELD(outer, UPPER)[row]);
                expect_between(FIELD(outer, MEDIAN)[row], FIELD(outer, LOWER)[row],
                               FIELD(outer, UPPER)[row]);
                expect_between(FIELD(inner, LFDR_LOWER)[row], FIELD(outer, LFDR_LOWER)[row] - 1e-6,
                               FIELD(inner, LFDR_UPPER)[row]);
                expect_between(FIELD(inner, LFDR_UPPER)[row], 0,
                               FIELD(outer, LFDR_UPPER)[row] + 1e-6);
            }
            inner = outer;
        }
        tidy(state);
    }
}

/* An end lies past a value just when more than the tail does. */
static void expect_end_agrees(double distance_past, double chance_past)
{
    if (distance_past > 0)
        expect_between(chance_past, 0.022, 1);
    else
        expect_between(chance_past, 0, 0.028);
}

static void the_fields_describe_one_distribution(void **state)
{
    EACH(seed, CASES) {
        job_t job = posterior_job(100 + seed, size_of_case(seed));
        job.options.threshold *= (double[]){1, -1, 1e-6, -1e-6, 1}[seed % 5];
        result_t result = run(job);
        expect_sound(job, &result);
        EACH(row, result.rows) {
            double up = FIELD(result, PROB_POSITIVE)[row], down = FIELD(result, PROB_NEGATIVE)[row];
            double above = FIELD(result, PROB_ABOVE)[row], below = FIELD(result, PROB_BELOW)[row];
            double lower = FIELD(result, LOWER)[row], upper = FIELD(result, UPPER)[row];
            expect_near(up + down + FIELD(result, NULL_MASS)[row], 1, 1e-9);
            expect_near(above + below, 1, 1e-9);
            expect_that(job.options.threshold > 0 ? above <= up : below <= down);
            expect_end_agrees(upper, up);
            expect_end_agrees(-lower, down);
            expect_end_agrees(upper - job.options.threshold, above);
            expect_end_agrees(job.options.threshold - lower, below);
            expect_that(FIELD(result, INCLUDES_NULL)[row] == (lower <= 0 && upper >= 0));
            expect_between(FIELD(result, LFSR)[row], FIELD(result, LFDR)[row], 1);
            expect_between(FIELD(result, LFDR)[row], FIELD(result, LFDR_LOWER)[row] - 1e-6,
                           FIELD(result, LFDR_UPPER)[row] + 1e-6);
            expect_near(FIELD(result, SHRUNK)[row], FIELD(result, MEAN)[row], 0);
            expect_between(FIELD(result, EXPECTED_LOSS)[row], 0, DBL_MAX);
        }
        tidy(state);
    }
}

static void a_lone_row_gets_nearly_the_papers_interval(void **state)
{
    for (int step = -40; step <= 40; step++) {
        about("z = %g", step / 4.0);
        job_t paper = list_job(LIST(step / 4.0));
        result_t expected = run(paper), actual = run(under_posterior(paper));
        expect_same_places(&actual, &expected, FIELD_BIT(LOWER) | FIELD_BIT(UPPER), 0.5);
    }
}

static void an_outlier_keeps_its_interval_and_leaves_the_others_alone(void **state)
{
    EACH(seed, 12) {
        size_t rows = (size_t[]){30, 100, 2000}[seed % 3];
        double outlier = (double[]){200, -200, 1e15, -1e6}[seed % 4];
        reseed(seed);
        about("%g among %zu rows", outlier, rows);
        double *z = draw_z(rows + 1, 0.2, 0, 2);
        z[rows] = outlier;
        result_t without = run(under_posterior(z_job(rows, z)));
        result_t with = run(under_posterior(z_job(rows + 1, z)));
        expect_near(FIELD(with, LOWER)[rows], FIELD(with, CI_LOWER)[rows], 0.15);
        expect_near(FIELD(with, UPPER)[rows], FIELD(with, CI_UPPER)[rows], 0.15);
        expect_near(FIELD(with, SHRUNK)[rows], outlier, 0.15);
        double moved = 0;
        EACH(row, rows)
            moved += fabs(FIELD(with, LOWER)[row] - FIELD(without, LOWER)[row]) +
                     fabs(FIELD(with, UPPER)[row] - FIELD(without, UPPER)[row]);
        expect_between(moved / (double)(2 * rows), 0, 0.05);
        expect_same_places(&without, &with, FIELD_BIT(SHRUNK), 0.25);
        tidy(state);
    }
}

/* Effects that are in proportion to the se, and effects that have nothing to do with it. */
static void standard_errors_may_span_16_orders_of_magnitude(void **state)
{
    enum { ROWS = 2000 };
    EACH(power, 2) {
        reseed(power);
        about("effects as se to the power %zu", power);
        double *effect = NEW(double, ROWS), *estimate = NEW(double, ROWS), *se = NEW(double, ROWS);
        EACH(row, ROWS) {
            se[row] = exp10(gsl_ran_flat(generator, -8, 8));
            effect[row] = chance(0.5) ? gsl_ran_gaussian(generator, power ? 2 * se[row] : 1) : 0;
            estimate[row] = effect[row] + gsl_ran_gaussian(generator, se[row]);
        }
        job_t job = under_posterior(empty_job(ROWS));
        COLUMN(job, ESTIMATE) = column_of(estimate);
        COLUMN(job, SE) = column_of(se);
        result_t result = run(job);
        expect_sound(job, &result);
        double covered = 0;
        EACH(row, ROWS)
            covered += FIELD(result, LOWER)[row] <= effect[row] &&
                       effect[row] <= FIELD(result, UPPER)[row];
        expect_between(covered / ROWS, 0.935, 1);
    }
}

static void a_common_effect_is_not_taken_for_a_shared_error(void **state)
{
    EACH(k, 8) {
        size_t rows = k % 2 ? 100 : 1000;
        double effect = (double[]){2, 4, 6, 12}[k / 2];
        reseed(k);
        about("%zu effects of %g", rows, effect);
        job_t job = under_posterior(z_job(rows, draw_z(rows, 1, effect, 0)));
        job.options.describe = true;
        const fid_value_t *effects = fid_value_member(run(job).summary->findings, "effects");
        expect_between(fid_value_number(fid_value_member(effects, "sd"), "lower"), 0, 0.2);
        expect_near(fid_value_number(fid_value_member(effects, "mean"), "upper"), effect,
                    5 / sqrt((double)rows));
    }
}

/* NOLINTNEXTLINE(misc-no-recursion): the findings are three levels deep. */
static void expect_numbers(const fid_value_t *value)
{
    if (value->kind == FID_VALUE_NUMBER && isnan(value->number))
        fail_msg("%s: `%s` is NaN", current_case(), value->name);
    EACH(i, value->kind == FID_VALUE_NUMBERS ? value->numbers.count : 0)
        expect_that(isfinite(value->numbers.values[i]));
    if (value->kind == FID_VALUE_OBJECT || value->kind == FID_VALUE_ARRAY)
        for (const fid_value_t *member = value->first; member; member = member->next)
            expect_numbers(member);
}

/* With every summary, and again against its own stored fit. */
static void expect_answers(job_t job)
{
    static const double planned[] = {1e-3, 1};
    job.options.total = FID_TOTAL_ALL;
    bool shows_both_sides = job.options.alternative != FID_GREATER;
    if (shows_both_sides)
        job.options.plan_se = (fid_list_t){planned, COUNT(planned)};
    job.options.describe = true;
    result_t result = run(job);
    expect_sound(job, &result);
    if (shows_both_sides) {
        expect_numbers(fid_value_member(result.summary->findings, "effects"));
        expect_numbers(fid_value_member(result.summary->findings, "plan"));
    }
    expect_between(total_of(result.summary, "estimate"), total_of(result.summary, "lower"),
                   total_of(result.summary, "upper"));

    job.options.describe = false;
    job.options.p_max = job.options.n_tests = NAN;
    job.options.fit = description_of(result.summary)->stored;
    result = run(job);
    expect_sound(job, &result);
    expect_numbers(result.summary->findings);
}

static void any_df_gives_answers(void **state)
{
    static const double dfs[] = {0.01, 0.3, 1, 2, 4999, 1e9};
    EACH(k, 2 * COUNT(dfs)) {
        job_t job = posterior_job(FORM_ESTIMATE, k % 2 ? 5 : 300);
        about("%zu rows on %g df", job.data.rows, dfs[k / 2]);
        COLUMN(job, DF) = constant(dfs[k / 2]);
        expect_answers(job);
        tidy(state);
    }
    job_t job = posterior_job(FORM_ESTIMATE, 400);
    double *df = NEW(double, 400);
    EACH(row, 400)
        df[row] = exp10(gsl_ran_flat(generator, -2, 9));
    COLUMN(job, DF) = column_of(df);
    expect_answers(job);
}

static void equal_rows_and_huge_counts_give_answers(void **state)
{
    EACH(seed, 24) {
        reseed(seed);
        size_t rows = (size_t[]){2, 50, 500}[seed % 3];
        double value = (double[]){0, 1e-300, 2, -40, 1e9}[seed % 5], count = PICK(1, 1e6, 1e12);
        about("%zu rows of z = %g, for %g", rows, value, count);
        double *z = draw_z(rows, 0.3, 0, 2);
        EACH(row, seed < 15 ? rows : 1)
            z[row] = value;
        job_t job = under_posterior(z_job(rows, z));
        COLUMN(job, WEIGHT) = constant(fmax(floor(count / (double)rows), 1));
        expect_answers(job);
        tidy(state);
    }
}

static void strict_cuts_give_answers(void **state)
{
    EACH(seed, 16) {
        reseed(seed);
        size_t rows = seed % 2 ? 3 : 300;
        double p_max = (double[]){1e-100, 5e-8}[seed / 2 % 2], *z = NEW(double, rows);
        EACH(row, rows)
            z[row] = gsl_cdf_ugaussian_Qinv(seed / 8 ? p_max : p_max / 2) +
                     gsl_ran_exponential(generator, 0.5);
        job_t job = under_posterior(z_job(rows, z));
        job.options.p_max = p_max;
        job.options.n_tests = seed / 4 % 2 ? 1e12 : NAN;
        job.options.alternative = seed / 8 ? FID_GREATER : FID_TWO_SIDED;
        about("seed %zu: %zu rows of %g with p up to %g", seed, rows, job.options.n_tests, p_max);
        expect_answers(job);
        tidy(state);
    }
}

static void extreme_levels_give_answers(void **state)
{
    EACH(seed, 12) {
        job_t job = posterior_job(seed, seed < 6 ? 8 : 400);
        job.options.level = (double[]){1e-12, 1 - 1e-9, 1 - 1e-15}[seed % 3];
        expect_answers(job);
        tidy(state);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(intervals_and_lfdr_limits_nest),
        TEST(the_fields_describe_one_distribution),
        TEST(a_lone_row_gets_nearly_the_papers_interval),
        TEST(an_outlier_keeps_its_interval_and_leaves_the_others_alone),
        TEST(standard_errors_may_span_16_orders_of_magnitude),
        TEST(a_common_effect_is_not_taken_for_a_shared_error),
        TEST(any_df_gives_answers),
        TEST(equal_rows_and_huge_counts_give_answers),
        TEST(strict_cuts_give_answers),
        TEST(extreme_levels_give_answers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
