/* Each warning fires when it should, and none on healthy data. */
#include "results.h"

#include "check/check.h"
#include "resolve.h"

#include <stdlib.h>

enum { ROWS = 3000 };

static const fid_warning_t *expect_warning(job_t job, const char *code)
{
    const fid_warning_t *warning = warning_of(run(job).summary, code);
    if (!warning)
        fail_msg("%s: no %s", current_case(), code);
    expect_between((double)strlen(warning->detail), 40, FID_TEXT_SIZE - 2); /* not cut short */
    return warning;
}

static void expect_silence(job_t job)
{
    const fid_summary_t *summary = run(job).summary;
    if (summary->warning_count > 0)
        fail_msg("%s: %s: %s", current_case(), summary->warnings[0].code,
                 summary->warnings[0].detail);
}

/* A twentieth of the rows are real, and the null is N(mean, sd^2). */
static job_t job_with_null(double mean, double sd)
{
    double *z = draw_z(ROWS, 0.05, 0, 4);
    EACH(row, ROWS)
        z[row] = mean + sd * z[row];
    return z_job(ROWS, z);
}

static void healthy_tables_raise_nothing(void **state)
{
    const double populations[][3] = {{0, 0, 0}, {0.1, 3, 0}, {0.2, 0, 2}, {0.002, 4, 0}};
    EACH(seed, 120) {
        const double *population = populations[seed % COUNT(populations)];
        reseed(seed);
        size_t rows = (size_t)PICK(2000, 6000, 20000); /* enough to resolve pi0 */
        about("seed %zu, %zu rows", seed, rows);
        job_t job = z_job(rows, draw_z(rows, population[0], population[1], population[2]));
        job.options.family = chance(0.3) ? FID_FAMILY_FOLDED_NORMAL : FID_FAMILY_NORMAL;
        job.options.optional_fields = RATES;
        expect_silence(job);
        tidy(state);
    }
}

static double number_after(const fid_warning_t *warning, const char *words)
{
    const char *place = strstr(warning->detail, words);
    return place ? strtod(place + strlen(words), NULL) : NAN;
}

static void a_wrong_null_is_named_with_the_discoveries_under_each(void **state)
{
    const struct {
        double mean, sd;
        const char *code;
    } nulls[] = {{0, 1.5, "null_too_wide"}, {0, 0.7, "null_too_narrow"}, {0.8, 1, "null_shifted"}};
    EACH(i, COUNT(nulls)) {
        about("%s", nulls[i].code);
        reseed(i);
        job_t job = job_with_null(nulls[i].mean, nulls[i].sd);
        const fid_warning_t *warning = expect_warning(job, nulls[i].code);
        expect_near(number_after(warning, "At fdr 0.05 there are "), discoveries(run(job)), 0);
        job.options.null_model = FID_NULL_EMPIRICAL;
        const fid_summary_t *fitted = run(job).summary;
        expect_near(fitted->null_mean, nulls[i].mean, 0.1);
        expect_near(fitted->null_sd / nulls[i].sd, 1, 0.1);
        expect_near(number_after(warning, "and sd "), fitted->null_sd, 0.02);
        expect_near(number_after(warning, "theoretical null and ") / discoveries(run(job)), 1,
                    0.05);
        expect_silence(job);
    }
}

/* Estimates about `centre`, whose standard errors are said to be `inflated` times what they are. */
static job_t job_with_slip(size_t rows, double centre, double inflated)
{
    job_t job = form_job(FORM_ESTIMATE, rows);
    double *estimate = draw_z(rows, 0.2, 0, 2);
    EACH(row, rows)
        estimate[row] = centre + 0.1 * estimate[row];
    job.data.columns[FID_COLUMN_ESTIMATE] = column_of(estimate);
    job.data.columns[FID_COLUMN_SE] = constant(0.1 * inflated);
    job.options.null_value = NAN;
    return job;
}

static void a_glaring_slip_is_named_in_a_table_of_any_length(void **state)
{
    const size_t sizes[] = {12, 40, 199, 5000};
    EACH(i, COUNT(sizes)) {
        about("%zu rows", sizes[i]);
        reseed(i);
        const char *detail =
            expect_warning(job_with_slip(sizes[i], 0, 100), "null_too_narrow")->detail;
        assert_non_null(strstr(detail, "not standard deviations"));
        job_t ratios = job_with_slip(sizes[i], 1, 1);
        assert_non_null(
            strstr(expect_warning(ratios, "null_shifted")->detail, "odds_ratio_column"));
        assert_non_null(strstr(
            expect_warning(job_with_slip(sizes[i], -3, 1), "null_shifted")->detail, "below 0"));
        ratios.options.null_value = 1;
        assert_null(warning_of(run(ratios).summary, "null_shifted"));
        tidy(state);
    }
}

static void short_healthy_tables_show_no_slip(void **state)
{
    EACH(seed, 300) {
        about("seed %zu", seed);
        reseed(seed);
        job_t job = job_with_slip(8 + seed % 30, 0, 1);
        job.options.p_max = 1;
        const fid_summary_t *summary = run(job).summary;
        assert_null(warning_of(summary, "null_shifted"));
        assert_null(warning_of(summary, "null_too_narrow"));
        tidy(state);
    }
}

static void rounded_values_and_repeated_rows_are_ties(void **state)
{
    reseed(1);
    job_t job = job_with_null(0, 1);
    size_t *twice = NEW(size_t, 2 * ROWS);
    double *rounded = NEW(double, ROWS);
    EACH(row, ROWS) {
        twice[row] = twice[ROWS + row] = row;
        rounded[row] = round(COLUMN(job, Z).values[row] * 10) / 10;
    }
    expect_warning(z_job(ROWS, rounded), "many_ties");
    expect_warning(with_rows(job, twice, 2 * ROWS), "many_ties");
    expect_warning(with_rows(with_range(job, 0, 50), (size_t[]){0, 1, 2, 3, 4, 0, 1, 2, 3, 4}, 10),
                   "many_ties");
    EACH(row, ROWS)
        rounded[row] = round(COLUMN(job, Z).values[row] * 1000) / 1000;
    expect_silence(z_job(ROWS, rounded));
}

static void a_few_rows_leave_pi0_unresolved(void **state)
{
    expect_warning(eight_schools(8), "pi0_unresolved");
}

static void a_row_that_no_component_could_give_is_pointed_out(void **state)
{
    reseed(2);
    double *z = draw_z(500, 0.2, 2, 0);
    z[77] = -15.7;
    job_t job = z_job(500, z), known = job, one_sided = job;
    expect_silence(job);
    known.options.locations = LIST(2);
    one_sided.options.alternative = FID_GREATER;
    assert_int_equal(expect_warning(known, "outside_model")->row, 77);
    assert_int_equal(expect_warning(one_sided, "outside_model")->row, 77);
    z[77] = 200;
    assert_int_equal(expect_warning(job, "outside_model")->row, 77);
}

static void skipped_rows_are_counted_and_the_first_is_named(void **state)
{
    const fid_warning_t *warning =
        expect_warning(list_job(LIST(1, 2, NAN, 0.5, INFINITY)), "rows_skipped");
    assert_int_equal(warning->row, 2);
    assert_non_null(strstr(warning->detail, "2 of 5"));
}

static void a_free_location_beside_the_null_is_doubted(void **state)
{
    reseed(3);
    job_t near = z_job(1000, draw_z(1000, 1, 0.15, 0)), far = z_job(1000, draw_z(1000, 0.1, 3, 0));
    near.options.n_components = far.options.n_components = 2;
    expect_warning(near, "location_near_null");
    expect_silence(far);
}

/* No table is known to exhaust the solver, so a finished fit is marked by hand. */
static void a_fit_that_ran_out_of_steps_says_so(void **state)
{
    double z = 1;
    job_t job = z_job(1, &z);
    fid_plan_t plan;
    fid_sample_t sample = {.rows = 1, .position = &z, .z = &z};
    fid_mixture_t mixture;
    assert_int_equal(fid_resolve(&job.data, &job.options, &test_work, &plan), FID_OK);
    fid_sample_measure(&sample, &plan.kernel);
    assert_int_equal(fid_mixture_init(&plan, &sample, &test_work, &mixture), FID_OK);
    assert_int_equal(fid_mixture_fit(&plan, false, &test_work, &mixture), FID_OK);
    mixture.converged = false;
    fid_warnings_t warnings = {.arena = test_work.kept};
    fid_study_t study = {.plan = &plan,
                         .sample = &sample,
                         .mixture = &mixture,
                         .warnings = &warnings,
                         .summary = &(fid_summary_t){0}};
    assert_int_equal(fid_check_fit(&study), FID_OK);
    assert_int_equal(warnings.count, 1);
    assert_string_equal(warnings.items[0].code, "not_converged");
}

static void a_warning_in_one_group_reaches_the_top_with_the_row_as_sent(void **state)
{
    reseed(5);
    double *z = draw_z(1000, 0.1, 0, 3);
    uint32_t *group = NEW(uint32_t, 1000);
    EACH(row, 1000)
        group[row] = row % 2;
    z[501] = 200;
    job_t job = z_job(1000, z);
    job.data.group = group;
    job.data.groups = 2;
    assert_int_equal(expect_warning(job, "outside_model")->row, 501);
    const fid_analysis_t *analysis = run(job).analysis;
    assert_null(warning_of(fid_analysis_group(analysis, 0), "outside_model"));
    assert_non_null(warning_of(fid_analysis_group(analysis, 1), "outside_model"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(healthy_tables_raise_nothing),
        TEST(a_wrong_null_is_named_with_the_discoveries_under_each),
        TEST(a_glaring_slip_is_named_in_a_table_of_any_length),
        TEST(short_healthy_tables_show_no_slip),
        TEST(rounded_values_and_repeated_rows_are_ties),
        TEST(a_few_rows_leave_pi0_unresolved),
        TEST(a_row_that_no_component_could_give_is_pointed_out),
        TEST(skipped_rows_are_counted_and_the_first_is_named),
        TEST(a_free_location_beside_the_null_is_doubted),
        TEST(a_fit_that_ran_out_of_steps_says_so),
        TEST(a_warning_in_one_group_reaches_the_top_with_the_row_as_sent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
