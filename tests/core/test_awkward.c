/* Ordinary inputs that break other tools. */
#include "results.h"

enum { ROWS = 600 };

static result_t run_soundly(job_t job)
{
    job.options.describe = true;
    result_t result = run(job);
    expect_sound(job, &result);
    expect_that(description_of(result.summary)->converged);
    return result;
}

/* The job's own copy of a column, to be written to. */
static double *edit(job_t *job, fid_column_id_t id)
{
    double *values = COPY(double, job->data.columns[id].values, job->data.rows);
    job->data.columns[id].values = values;
    return values;
}

static void p_of_zero_and_of_one_are_used(void **state)
{
    for (int alternative = FID_TWO_SIDED; alternative <= FID_LESS; alternative++) {
        about("%s", fid_alternative_names[alternative]);
        reseed(1);
        job_t job = form_job(FORM_P, ROWS);
        job.options.alternative = alternative;
        double *p = edit(&job, FID_COLUMN_P);
        p[0] = 0;
        p[1] = 1;
        result_t result = run_soundly(job);
        expect_that(result.summary->n_used == ROWS && isfinite(FIELD(result, Z)[0]));
        expect_near(FIELD(result, LFDR)[0], 0, 1e-100);
        expect_between(FIELD(result, LFDR)[1], 0.5, 1);
    }
}

static void equal_and_discrete_values_make_no_discoveries(void **state)
{
    const fid_list_t choices[] = {LIST(1), LIST(0.5), LIST(1, 1, 1, 1, 0.5, 0.5, 0.25, 0.125)};
    reseed(2);
    EACH(i, COUNT(choices)) {
        about("choice %zu", i);
        job_t job = form_job(FORM_P, ROWS);
        double *p = edit(&job, FID_COLUMN_P);
        EACH(row, ROWS)
            p[row] = pick_from(choices[i]);
        result_t result = run_soundly(job);
        expect_near(discoveries(result), 0, 0);
    }
}

static void rows_that_cannot_be_used_keep_their_place_and_change_nothing(void **state)
{
    const char *reasons[] = {"se is 0", "estimate is missing", "estimate is infinite",
                             "df is missing"};
    reseed(3);
    job_t job = form_job(FORM_MANY_DF, ROWS);
    size_t used = ROWS - COUNT(reasons);
    result_t clean = run(with_range(job, 0, used));
    edit(&job, FID_COLUMN_SE)[used] = 0;
    edit(&job, FID_COLUMN_ESTIMATE)[used + 1] = NAN;
    edit(&job, FID_COLUMN_ESTIMATE)[used + 2] = -INFINITY;
    edit(&job, FID_COLUMN_DF)[used + 3] = NAN;
    result_t result = run_soundly(job);
    expect_same(&clean, &result, NULL, FID_ALL_FIELDS, 1e-9);
    EACH(i, COUNT(reasons))
        assert_string_equal(fid_analysis_skipped(result.analysis, used + i), reasons[i]);
    expect_refusal(with_range(job, used, COUNT(reasons)), FID_NO_ROWS, NULL);
}

static void a_value_that_cannot_be_is_an_error_that_names_its_row(void **state)
{
    const struct {
        form_t form;
        fid_column_id_t column;
        double value;
    } faults[] = {{FORM_ESTIMATE, FID_COLUMN_SE, -1},
                  {FORM_MANY_DF, FID_COLUMN_DF, 0},
                  {FORM_P, FID_COLUMN_P, 1.5},
                  {FORM_P, FID_COLUMN_P, -1e-9},
                  {FORM_CHISQ, FID_COLUMN_CHISQ, -2}};
    reseed(4);
    EACH(i, COUNT(faults)) {
        job_t job = form_job(faults[i].form, ROWS);
        edit(&job, faults[i].column)[300] = faults[i].value;
        const char *name = fid_column_names[faults[i].column];
        assert_int_equal(expect_refusal(job, FID_INVALID_VALUE, name).row, 300);
    }
}

static void standard_errors_may_span_sixteen_orders_of_magnitude(void **state)
{
    reseed(5);
    job_t job = form_job(FORM_ESTIMATE, ROWS);
    result_t plain = run(job);
    double *estimate = edit(&job, FID_COLUMN_ESTIMATE), *se = edit(&job, FID_COLUMN_SE);
    EACH(row, ROWS) {
        double unit = exp10(gsl_ran_flat(generator, -8, 8));
        estimate[row] *= unit;
        se[row] *= unit;
    }
    result_t spread = run_soundly(job);
    expect_same(&spread, &plain, NULL, RATES | FIELD_BIT(LFSR), 1e-9);
}

static void a_huge_statistic_is_real_and_keeps_its_ordinary_interval(void **state)
{
    EACH(i, 4) {
        about("case %zu", i);
        reseed(6);
        job_t job = form_job(i < 2 ? FORM_ESTIMATE : FORM_ONE_DF, ROWS);
        job.options.family = i == 3 ? FID_FAMILY_T : FID_FAMILY_NORMAL;
        if (i >= 2)
            COLUMN(job, DF) = constant(20);
        edit(&job, FID_COLUMN_ESTIMATE)[0] = i == 0 ? -200 : 300;
        edit(&job, FID_COLUMN_SE)[0] = 1;
        result_t result = run_soundly(job);
        expect_near(FIELD(result, LFDR)[0], 0, 1e-15);
        expect_near(FIELD(result, LOWER)[0], FIELD(result, CI_LOWER)[0], 1e-6);
        expect_near(FIELD(result, SHRUNK)[0] / FIELD(result, ESTIMATE)[0], 1, 0.05);
    }
}

static void heavy_tails_on_few_df_are_not_effects(void **state)
{
    EACH(i, 4) {
        double df = i % 2 ? 0.5 : 2, *t = NEW(double, ROWS);
        reseed(7);
        EACH(row, ROWS)
            t[row] = gsl_ran_tdist(generator, df);
        job_t job = empty_job(ROWS);
        COLUMN(job, T) = column_of(t);
        COLUMN(job, DF) = constant(df);
        job.options.family = i < 2 ? FID_FAMILY_NORMAL : FID_FAMILY_T;
        about("%s on %g df", fid_family_names[job.options.family], df);
        result_t result = run_soundly(job);
        expect_near(discoveries(result), 0, 0);
    }
}

static void tables_with_no_nulls_and_with_nothing_else(void **state)
{
    reseed(8);
    result_t real = run_soundly(z_job(ROWS, draw_z(ROWS, 1, 10, 1)));
    expect_near(real.summary->pi0.upper, 0, 0.01);
    expect_near(discoveries(real), ROWS, 0);
    result_t null = run_soundly(z_job(ROWS, draw_z(ROWS, 0, 0, 0)));
    expect_between(null.summary->pi0.upper, 0.99, 1);
    expect_near(discoveries(null), 0, 0);
}

static double literal_lfdr(const fid_fit_t *fit, double z)
{
    double odds = 0;
    EACH(j, fit->locations.count) {
        double location = fit->locations.values[j];
        odds += fit->limit.weights[j] * exp(location * (z - location / 2) - fit->limit.logit_pi0);
    }
    return 1 / (1 + odds);
}

static void tiny_rates_keep_their_digits_and_their_order(void **state)
{
    const double far[] = {7, 9, 12, 15, 20, 21};
    for (size_t rows = 20; rows <= 20000; rows *= 10) {
        about("%zu rows", rows);
        reseed(9);
        double *z = draw_z(rows, 0.1, 0, 1.5);
        memcpy(z, far, sizeof far);
        result_t result = run_soundly(z_job(rows, z));
        EACH(i, COUNT(far))
            expect_near(FIELD(result, LFDR)[i] /
                            literal_lfdr(&description_of(result.summary)->fit, far[i]),
                        1, 0.05);
        EACH(field, FID_FIELD_COUNT)
            EACH(i, (RATES | FIELD_BIT(LFSR) | FIELD_BIT(P)) & FID_BIT(field) ? COUNT(far) - 1 : 0)
                expect_between(result.of[field][i + 1], DBL_MIN, result.of[field][i] / 10);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(p_of_zero_and_of_one_are_used),
        TEST(equal_and_discrete_values_make_no_discoveries),
        TEST(rows_that_cannot_be_used_keep_their_place_and_change_nothing),
        TEST(a_value_that_cannot_be_is_an_error_that_names_its_row),
        TEST(standard_errors_may_span_sixteen_orders_of_magnitude),
        TEST(a_huge_statistic_is_real_and_keeps_its_ordinary_interval),
        TEST(heavy_tails_on_few_df_are_not_effects),
        TEST(tables_with_no_nulls_and_with_nothing_else),
        TEST(tiny_rates_keep_their_digits_and_their_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
