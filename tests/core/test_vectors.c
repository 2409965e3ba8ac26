/* Vector parameters: the Mahalanobis distance, and the ellipsoid. */
#include "results.h"

enum { ROWS = 2000 };

static void a_vector_is_tested_by_its_mahalanobis_distance(void **state)
{
    reseed(1);
    job_t vectors = form_job(FORM_VECTOR, ROWS), squares = empty_job(ROWS);
    vectors.options.null_value = 0.5;
    const double *c = COLUMN(vectors, COVARIANCE).values;
    double *distance = NEW(double, ROWS);
    EACH(row, ROWS) {
        const double *estimate = COLUMN(vectors, ESTIMATE).values + 2 * row;
        double x = estimate[0] - 0.5, y = estimate[1] - 0.5;
        distance[row] =
            (c[3] * x * x - 2 * c[1] * x * y + c[0] * y * y) / (c[0] * c[3] - c[1] * c[1]);
    }
    COLUMN(squares, CHISQ) = column_of(distance);
    COLUMN(squares, DF) = constant(2);
    result_t actual = run(vectors), expected = run(squares);
    expect_same(&actual, &expected, NULL, FID_ALL_FIELDS, 1e-8);
    EACH(row, ROWS)
        expect_near(FIELD(actual, P)[row] / exp(-distance[row] / 2), 1, 1e-6);
}

static void the_ellipsoid_and_the_null_hold_the_level_between_them(void **state)
{
    reseed(2);
    for (size_t rows = 20; rows <= ROWS; rows *= 100) {
        job_t job = form_job(FORM_VECTOR, rows);
        job.options.level = 0.7;
        result_t result = run(job);
        EACH(row, rows) {
            double null = FIELD(result, NULL_MASS)[row], radius = FIELD(result, RADIUS)[row];
            expect_that(isnan(radius) == (null >= 0.7));
            if (!isnan(radius))
                expect_near(null + (1 - null) * gsl_cdf_chisq_P(radius * radius, 2), 0.7, 1e-6);
        }
    }
}

static void a_vector_of_one_is_a_folded_normal(void **state)
{
    reseed(3);
    job_t scalars = form_job(FORM_Z, 50), vectors = empty_job(50);
    scalars.options.family = FID_FAMILY_FOLDED_NORMAL;
    vectors.data.dimension = 1;
    COLUMN(vectors, ESTIMATE) = COLUMN(scalars, Z);
    COLUMN(vectors, COVARIANCE) = constant(1);
    result_t actual = run(vectors), expected = run(scalars);
    expect_same(&actual, &expected, NULL, RATES | FIELD_BIT(P), 1e-5);
}

static void a_matrix_that_is_no_covariance_is_an_error_that_names_its_row(void **state)
{
    const double faults[][4] = {{1, 2, 2, 1}, {1, 1, 1, 1}, {-1, 0, 0, 1}, {1, 0.5, 0, 1}};
    double covariance[3][4] = {{1e-12, 0, 0, 1e12}, {0}, {1, 0.999, 0.999, 1}};
    reseed(4);
    job_t job = form_job(FORM_VECTOR, 3);
    COLUMN(job, COVARIANCE) = column_of((const double *)covariance);
    EACH(i, COUNT(faults)) {
        about("fault %zu", i);
        memcpy(covariance[1], faults[i], sizeof *faults);
        assert_int_equal(expect_refusal(job, FID_INVALID_VALUE, "covariance").row, 1);
    }
    covariance[1][2] = NAN;
    assert_string_equal(fid_analysis_skipped(run(job).analysis, 1), "covariance is missing");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_vector_is_tested_by_its_mahalanobis_distance),
        TEST(the_ellipsoid_and_the_null_hold_the_level_between_them),
        TEST(a_vector_of_one_is_a_folded_normal),
        TEST(a_matrix_that_is_no_covariance_is_an_error_that_names_its_row),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
