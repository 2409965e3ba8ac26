/* An export with estimate, t and p gives what its se and df would have given. */
#include "results.h"

#include <stdio.h>
#include <stdlib.h>

enum { ROWS = 400, ALL_DIGITS = 17 };

static double to_digits(double value, int digits)
{
    char text[32];
    snprintf(text, sizeof text, "%.*g", digits, value);
    return strtod(text, NULL);
}

static job_t export_of(job_t job, fid_alternative_t kind, int digits)
{
    double *t = NEW(double, job.data.rows), *p = NEW(double, job.data.rows);
    EACH(row, job.data.rows) {
        double exact = COLUMN(job, ESTIMATE).values[row] / COLUMN(job, SE).values[row];
        double df = COLUMN(job, DF).values[COLUMN(job, DF).constant ? 0 : row];
        t[row] = to_digits(exact, digits);
        p[row] = to_digits(kind == FID_TWO_SIDED ? 2 * gsl_cdf_tdist_Q(fabs(exact), df)
                                                 : gsl_cdf_tdist_Q(exact, df),
                           digits);
    }
    COLUMN(job, SE) = COLUMN(job, DF) = column_of(NULL);
    COLUMN(job, T) = column_of(t);
    COLUMN(job, P) = column_of(p);
    return job;
}

static void one_df_comes_back_unrounded(void **state)
{
    const double df[] = {0.5, 4, 41.37, 900};
    EACH(i, COUNT(df)) {
        about("%g df", df[i]);
        reseed(i);
        job_t job = form_job(FORM_ESTIMATE, i == 1 ? 1 : ROWS);
        COLUMN(job, DF) = constant(df[i]);
        job.options.p_max = 1;
        result_t known = run(job), solved = run(export_of(job, FID_TWO_SIDED, ALL_DIGITS));
        expect_same(&solved, &known, NULL, FID_ALL_FIELDS, 1e-5);
    }
}

static void rounded_t_and_p_still_give_one_df(void **state)
{
    for (int digits = 3; digits <= 7; digits++) {
        about("%d digits", digits);
        reseed((size_t)digits);
        job_t job = form_job(FORM_ESTIMATE, ROWS);
        COLUMN(job, DF) = constant(12.5);
        job = export_of(job, FID_TWO_SIDED, digits);
        result_t solved = run(job);
        COLUMN(job, DF) = constant(12.5);
        result_t known = run(job);
        expect_near(FIELD(solved, DF)[0], 12.5, 12.5 * exp10(1 - digits));
        EACH(row, ROWS)
            expect_near(FIELD(solved, DF)[row], FIELD(solved, DF)[0], 0);
        expect_same(&solved, &known, NULL, RATES, RATE_ACCURACY);
    }
}

static void each_row_gets_its_own_df_when_they_vary(void **state)
{
    reseed(1);
    job_t job = form_job(FORM_MANY_DF, ROWS);
    result_t known = run(job), solved = run(export_of(job, FID_TWO_SIDED, ALL_DIGITS));
    expect_same(&solved, &known, NULL, FID_ALL_FIELDS, 1e-4);
    solved = run(export_of(job, FID_TWO_SIDED, 5));
    expect_same(&solved, &known, NULL, RATES | FIELD_BIT(Z), RATE_ACCURACY);
}

static void a_one_sided_analysis_takes_either_kind_of_p(void **state)
{
    reseed(2);
    job_t job = form_job(FORM_ONE_DF, ROWS);
    job.options.alternative = FID_GREATER;
    result_t known = run(job);
    for (int kind = FID_TWO_SIDED; kind <= FID_GREATER; kind++) {
        about("%s p", fid_alternative_names[kind]);
        result_t solved = run(export_of(job, kind, ALL_DIGITS));
        expect_same(&solved, &known, NULL, FID_ALL_FIELDS, 1e-5);
    }
}

static void a_p_that_underflowed_takes_the_common_df(void **state)
{
    job_t job = empty_job(3);
    COLUMN(job, T) = column_of((double[]){300, 3, 0});
    COLUMN(job, P) = column_of((double[]){0, 2 * gsl_cdf_tdist_Q(3, 25), 1});
    result_t result = run(job);
    EACH(row, 3)
        expect_near(FIELD(result, DF)[row], 25, 1e-5);
}

static void a_p_that_no_df_gives_leaves_its_row_out(void **state)
{
    reseed(3);
    job_t job = export_of(form_job(FORM_ONE_DF, ROWS), FID_TWO_SIDED, ALL_DIGITS);
    double *p = COPY(double, COLUMN(job, P).values, ROWS);
    p[123] = gsl_cdf_ugaussian_Q(fabs(COLUMN(job, T).values[123]) + 2);
    COLUMN(job, P) = column_of(p);
    result_t result = run(job);
    expect_that(result.summary->n_used == ROWS - 1 && isnan(FIELD(result, Z)[123]));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(one_df_comes_back_unrounded),
        TEST(rounded_t_and_p_still_give_one_df),
        TEST(each_row_gets_its_own_df_when_they_vary),
        TEST(a_one_sided_analysis_takes_either_kind_of_p),
        TEST(a_p_that_underflowed_takes_the_common_df),
        TEST(a_p_that_no_df_gives_leaves_its_row_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
