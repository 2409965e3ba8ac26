/* Rows scored against a stored prior. */
#include "posterior_jobs.h"

static job_t against(job_t job, const fid_value_t *fit)
{
    job.options.fit = fit;
    job.options.p_max = NAN;
    return job;
}

/* A short request works out each row, and a long one interpolates. */
static void the_lattice_is_near_to_exact_rows(void **state)
{
    enum { ROWS = 6000, SHARD = 250 };
    EACH(seed, 8) {
        job_t job = posterior_job(seed, ROWS);
        job = against(job, describe(job)->stored);
        result_t whole = run(job), exact = run(with_range(job, 0, SHARD));
        expect_same_places(&exact, &whole, PLACES | FIELD_BIT(SD), 0.1);
        expect_same(&exact, &whole, NULL, CHANCES, 0.01);
        double squares = 0;
        EACH(row, SHARD)
            squares += pow((FIELD(whole, UPPER)[row] - FIELD(exact, UPPER)[row]) /
                               (FIELD(whole, SE) ? FIELD(whole, SE)[row] : 1),
                           2);
        expect_between(sqrt(squares / SHARD), 0, 0.01);
        tidy(state);
    }
}

/* They differ only in that a fitted row is left out of its own prior. */
static void the_fitted_rows_get_nearly_their_own_results(void **state)
{
    enum { ROWS = 20000, SHARD = 250 };
    EACH(seed, 4) {
        job_t job = posterior_job(seed, ROWS);
        result_t whole = run(job);
        result_t shard = run(against(with_range(job, 0, SHARD), describe(job)->stored));
        expect_same_places(&shard, &whole, FIELD_BIT(SHRUNK), 0.25);
        expect_same(&shard, &whole, NULL, CHANCES, 0.02);
        tidy(state);
    }
}

static void a_new_outlier_keeps_its_interval(void **state)
{
    job_t job = under_posterior(list_job(LIST(200, -1e6, 1e15)));
    result_t result = run(against(job, describe(posterior_job(FORM_Z, 500))->stored));
    EACH(row, result.rows) {
        expect_near(FIELD(result, LOWER)[row], FIELD(result, CI_LOWER)[row], 0.15);
        expect_near(FIELD(result, UPPER)[row], FIELD(result, CI_UPPER)[row], 0.15);
    }
}

static job_t in_two_groups(const fid_value_t *const *fits)
{
    static const uint32_t group[] = {0, 1, 1, 0, 1, 0};
    job_t job = against(posterior_job(FORM_ESTIMATE, COUNT(group)), NULL);
    job.data.group = group;
    job.data.groups = 2;
    job.options.fits = fits;
    job.options.total = FID_TOTAL_ALL;
    return job;
}

static void a_fit_for_each_group_is_separate_requests(void **state)
{
    static const size_t rows[2][3] = {{0, 3, 5}, {1, 2, 4}};
    const fid_value_t *fits[] = {describe(posterior_job(5, 30))->stored,
                                 describe(posterior_job(9, 900))->stored};
    job_t job = in_two_groups(fits);
    result_t together = run(job);
    job.data.group = NULL;
    job.data.groups = 0;
    job.options.fits = NULL;
    EACH(k, 2) {
        result_t alone = run(against(with_rows(job, rows[k], 3), fits[k]));
        expect_same(&alone, &together, rows[k], FID_ALL_FIELDS, 1e-12);
        expect_near(total_of(fid_analysis_group(together.analysis, k), "upper"),
                    total_of(alone.summary, "upper"), 1e-12);
    }
}

static void fits_that_do_not_go_together_are_refused(void **state)
{
    job_t history = posterior_job(5, 30);
    const fid_value_t *fits[] = {describe(history)->stored, NULL};
    job_t job = in_two_groups(fits);
    expect_that(expect_refusal(job, FID_INVALID_FIT, NULL).group == 1);

    history.options.alternative = FID_GREATER;
    fits[1] = describe(history)->stored;
    expect_refusal(job, FID_CONFLICTING_OPTIONS, NULL);

    fits[1] = fits[0];
    expect_refusal(against(job, fits[0]), FID_CONFLICTING_OPTIONS, NULL);
    job.options.fits = NULL;
    expect_refusal(against(job, fits[0]), FID_CONFLICTING_OPTIONS, NULL);
    job = posterior_job(FORM_ESTIMATE, 6);
    job.options.fits = fits;
    expect_refusal(against(job, NULL), FID_CONFLICTING_OPTIONS, NULL);
}

static void expect_damage_refused(job_t job, fid_value_t *member, fid_value_t damaged)
{
    fid_value_t sound = *member;
    *member = damaged;
    expect_refusal(job, FID_INVALID_FIT, "fit");
    *member = sound;
}

static void each_damaged_member_of_a_prior_is_refused(void **state)
{
    static const double wrong[] = {NAN, INFINITY, -INFINITY, 1e300, -1e300};
    job_t job = posterior_job(FORM_ESTIMATE, 200);
    job = against(job, describe(job)->stored);
    size_t members = 0;
    for (fid_value_t *member = fid_value_member(job.options.fit, "prior")->first; member;
         member = member->next, members++) {
        about("%s", member->name);
        EACH(k, COUNT(wrong)) {
            fid_value_t damaged = *member;
            if (member->kind == FID_VALUE_NUMBERS) {
                double *values = COPY(double, member->numbers.values, member->numbers.count);
                values[pick(member->numbers.count)] = wrong[k];
                damaged.numbers.values = values;
            } else {
                damaged.number = wrong[k];
            }
            expect_damage_refused(job, member, damaged);
        }
        fid_value_t renamed = *member, emptied = *member, shortened = *member;
        renamed.name = "other";
        expect_damage_refused(job, member, renamed);
        emptied.kind = FID_VALUE_NULL;
        expect_damage_refused(job, member, emptied);
        if (member->kind == FID_VALUE_NUMBERS) {
            shortened.numbers.count--;
            expect_damage_refused(job, member, shortened);
        }
    }
    expect_that(members > 10);
    run(job);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(the_lattice_is_near_to_exact_rows),
        TEST(the_fitted_rows_get_nearly_their_own_results),
        TEST(a_new_outlier_keeps_its_interval),
        TEST(a_fit_for_each_group_is_separate_requests),
        TEST(fits_that_do_not_go_together_are_refused),
        TEST(each_damaged_member_of_a_prior_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
