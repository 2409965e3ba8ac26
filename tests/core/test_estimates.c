/* Shrunken effects, the number of real effects, and the plug-in LFDRs, against a known truth. */
#include "results.h"

enum { ROWS = 20000 };

/* Of z, when a fifth of the effects are N(0, 3^2) and the rest are null. */
static double true_lfdr(double z)
{
    double null = 0.8 * gsl_ran_ugaussian_pdf(z);
    return null / (null + 0.2 * gsl_ran_gaussian_pdf(z, sqrt(10)));
}

static job_t known_population(size_t seed)
{
    reseed(seed);
    return z_job(ROWS, draw_z(ROWS, 0.2, 0, 3));
}

static void shrunk_is_near_the_true_posterior_mean(void **state)
{
    job_t job = known_population(1);
    EACH(family, 2) {
        job.options.family = family ? FID_FAMILY_FOLDED_NORMAL : FID_FAMILY_NORMAL;
        result_t result = run(job);
        double squares = 0;
        EACH(row, ROWS) {
            double z = FIELD(result, Z)[row];
            squares += pow(FIELD(result, SHRUNK)[row] - (1 - true_lfdr(z)) * 0.9 * z, 2);
        }
        expect_near(sqrt(squares / ROWS), 0, 0.05);
    }
}

static void a_lone_row_is_shrunk_towards_zero_and_less_as_it_grows(void **state)
{
    double before = 0;
    for (int step = 1; step <= 300; step++) {
        double z = step / 10.0;
        about("z = %g", z);
        result_t result = run(z_job(1, &z));
        expect_between(FIELD(result, SHRUNK)[0], z > 5 ? z - 0.01 : before, z + 1e-9);
        before = FIELD(result, SHRUNK)[0];
    }
}

static void real_effects_are_what_the_null_masses_leave(void **state)
{
    EACH(seed, 70) {
        job_t job = random_job(seed);
        job.options.method = FID_METHOD_PROPAGATED;
        job.options.describe = true;
        result_t result = run(job);
        double expected = 0;
        EACH(row, result.rows)
            expected += 1 - FIELD(result, NULL_MASS)[row];
        expect_near(description_of(result.summary)->real_effects.estimate, expected,
                    RATE_ACCURACY * (double)result.rows);
        tidy(state);
    }
}

/* Rows drawn one by one from their null masses would cover far less often. */
static void limits_for_real_effects_cover_the_true_number(void **state)
{
    double covered = 0, width = 0;
    EACH(seed, 200) {
        reseed(seed);
        double *z = draw_z(300, 0, 0, 0), real = gsl_ran_binomial(generator, 0.4, 300);
        EACH(row, (size_t)real)
            z[row] += 1;
        job_t job = z_job(300, z);
        job.options.locations = LIST(1);
        job.options.optional_fields = 0;
        fid_estimate_t count = describe(job)->real_effects;
        covered += count.lower <= real && real <= count.upper;
        width += count.upper - count.lower;
        tidy(state);
    }
    expect_between(covered / 200, 0.9, 1);
    expect_between(width / 200, 50, 100);
}

static void the_histogram_method_finds_the_true_lfdr_in_a_long_table(void **state)
{
    job_t job = known_population(3);
    job.options.method = FID_METHOD_HISTOGRAM;
    result_t result = run(job);
    double error = 0;
    EACH(row, ROWS)
        error += fabs(FIELD(result, LFDR)[row] - true_lfdr(FIELD(result, Z)[row]));
    expect_near(error / ROWS, 0, 0.08);
    expect_sound(job, &result);
    expect_refusal(with_range(job, 0, 30), FID_TOO_FEW_ROWS, "method");
}

static void given_lfdrs_are_the_null_masses(void **state)
{
    const double given[] = {0, 0.5, 1};
    job_t job = eight_schools(3);
    COLUMN(job, LFDR) = column_of(given);
    job.options.method = FID_METHOD_GIVEN;
    result_t result = run(job);
    assert_memory_equal(FIELD(result, NULL_MASS), given, sizeof given);
    expect_near(FIELD(result, LOWER)[0], FIELD(result, CI_LOWER)[0], 1e-12);
    expect_near(FIELD(result, UPPER)[1], 8 + 10 * gsl_cdf_ugaussian_Pinv(0.95), 1e-9);
    expect_near(FIELD(result, SD)[1], sqrt(0.5 * (100 + 64) - 16), 1e-12);
    expect_near(FIELD(result, UPPER)[2] - FIELD(result, LOWER)[2], 0, 0);
}

static void an_empirical_null_needs_rows_and_one_peak(void **state)
{
    reseed(4);
    double *z = draw_z(2000, 0, 0, 0);
    EACH(row, 2000)
        z[row] += row % 2 ? 4 : -4;
    job_t job = z_job(2000, z);
    job.options.null_model = FID_NULL_EMPIRICAL;
    expect_refusal(job, FID_NO_NULL_PEAK, "null_model");
    expect_refusal(with_range(job, 0, 20), FID_TOO_FEW_ROWS, "null_model");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(shrunk_is_near_the_true_posterior_mean),
        TEST(a_lone_row_is_shrunk_towards_zero_and_less_as_it_grows),
        TEST(real_effects_are_what_the_null_masses_leave),
        TEST(limits_for_real_effects_cover_the_true_number),
        TEST(the_histogram_method_finds_the_true_lfdr_in_a_long_table),
        TEST(given_lfdrs_are_the_null_masses),
        TEST(an_empirical_null_needs_rows_and_one_peak),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
