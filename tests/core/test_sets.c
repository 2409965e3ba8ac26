/* Intervals, sets and probabilities all describe one distribution. */
#include "results.h"

enum { CASES = 70 };

/* The next random job that has effect sizes. */
static job_t effect_job(size_t index)
{
    job_t job = random_job(index / FORM_P * FORM_COUNT + index % FORM_P);
    job.options.n_components = NAN;
    return job;
}

static void a_higher_level_gives_a_wider_set(void **state)
{
    EACH(index, CASES) {
        job_t job = effect_job(index);
        job.options.level = 0.8;
        result_t inner = run(job);
        job.options.level = 0.95;
        result_t outer = run(job);
        EACH(row, inner.rows) {
            expect_that(FIELD(outer, INCLUDES_NULL)[row] >= FIELD(inner, INCLUDES_NULL)[row]);
            if (isnan(FIELD(inner, LOWER)[row]))
                continue;
            expect_between(FIELD(inner, LOWER)[row], FIELD(outer, LOWER)[row], INFINITY);
            expect_between(FIELD(inner, UPPER)[row], -INFINITY, FIELD(outer, UPPER)[row]);
        }
        expect_between(inner.summary->pi0.lower, outer.summary->pi0.lower, 1);
        expect_between(inner.summary->pi0.upper, 0, outer.summary->pi0.upper);
        tidy(state);
    }
}

/* A quantile at the null value is anywhere in that value's own mass. */
static void expect_quantile(job_t job, size_t row, double quantile, double share)
{
    job.options.threshold = quantile;
    result_t result = run(job);
    double below = FIELD(result, PROB_BELOW)[row], above = FIELD(result, PROB_ABOVE)[row];
    double own = quantile == job.options.null_value ? FIELD(result, NULL_MASS)[row] : 0;
    expect_between(share, below - 1e-6, below + own + 1e-6);
    expect_near(below + own + above, 1, 1e-9);
}

static void a_quantile_undoes_its_distribution_function(void **state)
{
    EACH(index, CASES) {
        job_t job = effect_job(100 + index);
        const double tails[] = {PICK(0.001, 0.025, 0.3), PICK(0.6, 0.99)};
        job.options.shape = FID_SHAPE_EQUAL_TAILED;
        job.options.tails = (fid_list_t){tails, 2};
        job.options.null_band = 0;
        job.options.null_value = PICK(0, 0.1);
        if (job.options.family == FID_FAMILY_UNSET && chance(0.5)) {
            job.options.null_mean = 0.3;
            job.options.null_sd = 1.2;
        }
        result_t result = run(job);
        size_t row = pick(result.rows);
        expect_quantile(job, row, FIELD(result, LOWER)[row], tails[0]);
        expect_quantile(job, row, FIELD(result, MEDIAN)[row], 0.5);
        expect_quantile(job, row, FIELD(result, UPPER)[row], tails[1]);
        tidy(state);
    }
}

static void the_three_sign_probabilities_sum_to_one(void **state)
{
    EACH(index, CASES) {
        job_t job = effect_job(200 + index);
        job.options.threshold = 0;
        result_t result = run(job);
        EACH(row, result.rows) {
            double up = FIELD(result, PROB_POSITIVE)[row], down = FIELD(result, PROB_NEGATIVE)[row];
            expect_near(up + down + FIELD(result, NULL_MASS)[row], 1, 1e-12);
            expect_near(FIELD(result, LFSR)[row], 1 - fmax(up, down), 1e-12);
            expect_near(FIELD(result, PROB_ABOVE)[row], up, 1e-6);
        }
        tidy(state);
    }
}

static void the_null_band_keeps_what_the_ordinary_interval_has_of_it(void **state)
{
    reseed(1);
    job_t job = form_job(FORM_ESTIMATE, 500);
    result_t banded = run(job);
    job.options.null_band = 0;
    result_t bare = run(job);
    EACH(row, bare.rows) {
        double band = 0.25 * FIELD(bare, SE)[row];
        expect_near(FIELD(banded, LOWER)[row],
                    fmin(FIELD(bare, LOWER)[row], fmax(-band, FIELD(bare, CI_LOWER)[row])), 0);
        expect_near(FIELD(banded, UPPER)[row],
                    fmax(FIELD(bare, UPPER)[row], fmin(band, FIELD(bare, CI_UPPER)[row])), 0);
    }
}

static void a_highest_density_set_holds_its_level(void **state)
{
    reseed(2);
    job_t job = form_job(FORM_MANY_DF, 500);
    job.options.shape = FID_SHAPE_HIGHEST_DENSITY;
    job.options.level = 0.8;
    result_t result = run(job);
    EACH(row, result.rows) {
        double null = FIELD(result, NULL_MASS)[row];
        double t =
            (FIELD(result, UPPER)[row] - FIELD(result, ESTIMATE)[row]) / FIELD(result, SE)[row];
        expect_that(isnan(t) == (null >= 0.8));
        if (!isnan(t))
            expect_near(2 * gsl_cdf_tdist_Q(t, FIELD(result, DF)[row]) * (1 - null), 0.2, 1e-6);
    }
}

static void a_tail_of_zero_leaves_that_end_unbounded(void **state)
{
    job_t job = eight_schools(8);
    job.options.tails = LIST(0, 0.9);
    result_t result = run(job);
    EACH(row, result.rows)
        expect_that(FIELD(result, LOWER)[row] == -INFINITY && isfinite(FIELD(result, UPPER)[row]));
}

static void monte_carlo_converges_to_the_exact_answer(void **state)
{
    job_t job = eight_schools(8);
    job.options.null_band = 0;
    result_t exact = run(job);
    for (size_t draws = 400; draws <= 250000; draws *= 25) {
        about("%zu draws", draws);
        job_t drawn = job, asking = job;
        drawn.options.draws = (double)draws;
        result_t result = run(drawn);
        double error = 4 / sqrt((double)draws); /* in standard deviations of one draw */
        expect_same(&result, &exact, NULL, FIELD_BIT(NULL_MASS), 0.5 * error);
        asking.options.threshold = FIELD(result, UPPER)[0];
        result_t share = run(asking);
        expect_near(FIELD(share, PROB_ABOVE)[0], 0.025, sqrt(0.025 * 0.975) * error);
    }
}

static void expect_seeded(job_t job)
{
    job.options.seed = 7;
    result_t first = run(job), again = run(job);
    job.options.seed = 8;
    result_t other = run(job);
    expect_same(&again, &first, NULL, FID_ALL_FIELDS, 0);
    assert_memory_not_equal(FIELD(other, NULL_MASS), FIELD(first, NULL_MASS),
                            first.rows * sizeof(double));
}

static void monte_carlo_is_seeded(void **state)
{
    job_t job = eight_schools(8);
    job.options.draws = 1000;
    expect_seeded(job);
}

static void the_bootstrap_is_seeded_and_agrees_with_the_likelihood_on_a_long_table(void **state)
{
    reseed(3);
    job_t job = z_job(2000, draw_z(2000, 0.3, 3, 0));
    job.options.locations = LIST(3);
    fid_estimate_t likelihood = run(job).summary->pi0;
    job.options.pi0_uncertainty = FID_UNCERTAINTY_BOOTSTRAP;
    fid_estimate_t bootstrap = run(job).summary->pi0;
    expect_near(bootstrap.estimate, likelihood.estimate, 1e-9);
    expect_near((bootstrap.upper - bootstrap.lower) / (likelihood.upper - likelihood.lower), 1,
                0.2);
    expect_seeded(job);
    expect_refusal(with_range(job, 0, 8), FID_TOO_FEW_ROWS, "pi0_uncertainty");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_higher_level_gives_a_wider_set),
        TEST(a_quantile_undoes_its_distribution_function),
        TEST(the_three_sign_probabilities_sum_to_one),
        TEST(the_null_band_keeps_what_the_ordinary_interval_has_of_it),
        TEST(a_highest_density_set_holds_its_level),
        TEST(a_tail_of_zero_leaves_that_end_unbounded),
        TEST(monte_carlo_converges_to_the_exact_answer),
        TEST(monte_carlo_is_seeded),
        TEST(the_bootstrap_is_seeded_and_agrees_with_the_likelihood_on_a_long_table),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
