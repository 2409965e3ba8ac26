/* The top of a longer list is refused, and `n_tests` fits it as the whole list would be. */
#include "results.h"

#include <gsl/gsl_sort_double.h>
#include <stdlib.h>

static size_t *strongest(const result_t *whole, size_t count)
{
    size_t *rows = NEW(size_t, count);
    gsl_sort_smallest_index(rows, count, FIELD(*whole, P), 1, whole->rows);
    return rows;
}

static job_t top_of_noise(size_t count)
{
    double *z = NEW(double, count), p = 0;
    EACH(row, count) { /* the order statistics of 10,000 */
        p += gsl_ran_exponential(generator, 1e-4);
        z[row] = PICK(-1, 1) * gsl_cdf_ugaussian_Qinv(p / 2);
    }
    return z_job(count, z);
}

static void the_top_of_a_list_of_noise_is_refused_under_any_method(void **state)
{
    size_t refused = 0;
    EACH(seed, 100) {
        reseed(seed);
        job_t job = top_of_noise(10);
        job.options.optional_fields = FIELD_BIT(LOWER);
        job.options.method = seed % 2 ? FID_METHOD_CONFIDENCE : FID_METHOD_UNSET;
        job.options.p_max = seed % 3 ? NAN : 0.05;
        refused += attempt(job).status == FID_FILTERED_INPUT;
    }
    expect_between((double)refused, 90, 100);
}

static void a_few_real_effects_do_not_hide_it_and_the_advice_works(void **state)
{
    EACH(seed, 20) {
        about("seed %zu", seed);
        reseed(seed);
        job_t job = top_of_noise(20);
        double *z = COPY(double, COLUMN(job, Z).values, 20);
        z[0] = 9;
        z[1] = -14;
        job = z_job(20, z);
        fid_error_t error = expect_refusal(job, FID_FILTERED_INPUT, "p_max");
        job.options.p_max = strtod(strstr(error.detail, "`p_max=") + strlen("`p_max="), NULL);
        expect_between(job.options.p_max, 1e-4, 0.01);
        expect_between(discoveries(run(job)), 2, 5);
    }
}

static void equal_real_effects_are_not_taken_for_a_top_list(void **state)
{
    size_t refused = 0;
    EACH(seed, 600) {
        reseed(seed);
        size_t rows = (size_t)PICK(6, 12, 40);
        double df = PICK(3, 8, 1000), effect = PICK(4, 6, 10), *t = draw_z(rows, 1, effect, 0);
        EACH(row, rows)
            t[row] /= sqrt(gsl_ran_chisq(generator, df) / df);
        job_t job = empty_job(rows);
        COLUMN(job, T) = column_of(t);
        COLUMN(job, DF) = constant(df);
        job.options.optional_fields = FIELD_BIT(LFDR);
        refused += attempt(job).status != FID_OK;
        tidy(state);
    }
    expect_between((double)refused, 0, 6);
}

static void with_n_tests_the_top_finds_what_the_whole_table_finds(void **state)
{
    enum { ROWS = 4000, SENT = 1200 };
    EACH(seed, 3 * FORM_COUNT) {
        about("seed %zu", seed);
        reseed(seed);
        form_t form = (form_t)(seed % FORM_COUNT);
        job_t job = form_job(form, ROWS);
        if (form < FORM_P && seed >= FORM_COUNT)
            job.options.alternative = seed % 2 ? FID_LESS : FID_GREATER;
        if (form == FORM_ONE_DF || form == FORM_MANY_DF)
            job.options.family = seed >= FORM_COUNT ? FID_FAMILY_T : FID_FAMILY_UNSET;
        result_t whole = run(job);
        job = with_rows(job, strongest(&whole, SENT), SENT);
        job.options.n_tests = ROWS;
        job.options.describe = true;
        result_t top = run(job);
        expect_sound(job, &top);
        expect_near(discoveries(top), discoveries(whole), 3 + 0.05 * discoveries(whole));
        expect_between(whole.summary->pi0.estimate, top.summary->pi0.lower - 0.02,
                       top.summary->pi0.upper + 0.02);
        tidy(state);
    }
}

static void censored_rows_enter_the_likelihood_by_their_probability(void **state)
{
    const double z[] = {2.5, -3, 4, 3.2}, unseen = 96;
    job_t job = z_job(COUNT(z), z);
    job.options.locations = LIST(3);
    job.options.n_tests = 100;
    job.options.p_max = 0.05;
    double pi0 = run(job).summary->pi0.estimate, cut = gsl_cdf_ugaussian_Qinv(0.025);
    double real = gsl_cdf_ugaussian_P(cut - 3) - gsl_cdf_ugaussian_P(-cut - 3);
    double slope = unseen * (0.95 - real) / (pi0 * 0.95 + (1 - pi0) * real);
    EACH(row, COUNT(z)) {
        double null = gsl_ran_ugaussian_pdf(z[row]), other = gsl_ran_ugaussian_pdf(z[row] - 3);
        slope += (null - other) / (pi0 * null + (1 - pi0) * other);
    }
    expect_near(slope, 0, 1e-4);
}

static void a_fit_to_a_top_list_does_not_call_weak_rows_discoveries(void **state)
{
    job_t job = list_job(LIST(9, -8, 7, 6.5, 6));
    job.options.n_tests = 1e6;
    job_t weak = list_job(LIST(3, -2.5, 8));
    weak.options.fit = describe(job)->stored;
    expect_near(discoveries(run(weak)), 1, 0);
}

/* Ten t values on 8 df from 2,000 tests, a tenth of them real. */
static void a_few_top_rows_do_not_show_that_most_effects_are_real(void **state)
{
    size_t covered = 0;
    EACH(seed, 100) {
        reseed(seed);
        double *t = draw_z(2000, 0.1, 4, 0);
        EACH(row, 2000)
            t[row] /= sqrt(gsl_ran_chisq(generator, 8) / 8);
        gsl_sort(t, 1, 2000);
        job_t job = empty_job(10);
        COLUMN(job, T) = column_of(t + 1990);
        COLUMN(job, DF) = constant(8);
        job.options.n_tests = 2000;
        fid_estimate_t pi0 = run(job).summary->pi0;
        covered += pi0.estimate > 0.5 && pi0.upper >= 0.9;
        tidy(state);
    }
    expect_between((double)covered, 95, 100);
}

static void n_tests_must_count_the_rows_sent(void **state)
{
    job_t job = eight_schools(8);
    result_t whole = run(job);
    job.options.n_tests = 8;
    result_t same = run(job);
    expect_same(&same, &whole, NULL, FID_ALL_FIELDS, 0);
    job.options.n_tests = 7;
    expect_refusal(job, FID_INVALID_OPTION, "n_tests");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(the_top_of_a_list_of_noise_is_refused_under_any_method),
        TEST(a_few_real_effects_do_not_hide_it_and_the_advice_works),
        TEST(equal_real_effects_are_not_taken_for_a_top_list),
        TEST(with_n_tests_the_top_finds_what_the_whole_table_finds),
        TEST(censored_rows_enter_the_likelihood_by_their_probability),
        TEST(a_fit_to_a_top_list_does_not_call_weak_rows_discoveries),
        TEST(a_few_top_rows_do_not_show_that_most_effects_are_real),
        TEST(n_tests_must_count_the_rows_sent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
