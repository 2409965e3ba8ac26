/* Special functions against 50-digit values, and the sort against qsort. */
#include "jobs.h"

#include "maths/chi_square.h"
#include "maths/normal.h"
#include "maths/student.h"
#include "support/sort.h"

#include <gsl/gsl_sf_erf.h>
#include <stdlib.h>

#define DIRECT 2e-9
#define TABULATED 1e-6

typedef struct {
    double statistic, df, z;
} score_t;

static const score_t students[] = {
#include "values/student.inc"
};

static const score_t chi_squares[] = {
#include "values/chi_square.inc"
};

static void t_to_z_and_back(void **state)
{
    EACH(i, COUNT(students)) {
        double t = students[i].statistic, df = students[i].df, z = students[i].z;
        about("t = %g on %g df", t, df);
        expect_near(fid_student_to_z(t, df), z, DIRECT * z);
        expect_near(fid_student_to_z(-t, df), -fid_student_to_z(t, df), 0);
        expect_near(asinh(fid_student_from_z(-z, df)), -asinh(t), 10 * DIRECT * asinh(t));
        expect_near(fid_student_to_z(0, df), 0, 0);
    }
}

static void expect_tables_match(fid_span_t span)
{
    fid_surface_t to_z, from_z;
    assert_int_equal(fid_student_tabulate_to_z(&to_z, span, &test_work), FID_OK);
    assert_int_equal(fid_student_tabulate_from_z(&from_z, span, &test_work), FID_OK);
    expect_that(span.uses < 100000 || (to_z.values && from_z.values));
    double df[FID_BLOCK], z[FID_BLOCK], t[FID_BLOCK], forth[FID_BLOCK], back[FID_BLOCK];
    EACH(i, FID_BLOCK) {
        double along = i < 2 ? (double)i : gsl_rng_uniform(generator);
        df[i] = fmin(span.df_low * pow(span.df_high / span.df_low, along), span.df_high);
        back[i] = z[i] = gsl_ran_flat(generator, -1, 1) * PICK(0.1, 3, 8);
        forth[i] = t[i] = fid_student_from_z(z[i], df[i]);
    }
    fid_student_block_to_z(&to_z, df, FID_BLOCK, forth);
    fid_student_block_from_z(&from_z, df, FID_BLOCK, back);
    EACH(i, FID_BLOCK) {
        about("z = %g on %g df, in a table for %zu", z[i], df[i], span.uses);
        expect_near(forth[i], z[i], TABULATED);
        expect_near(fid_student_to_z(back[i], df[i]), z[i], TABULATED);
    }
}

static void tabulated_t_matches_direct(void **state)
{
    const double spans[][2] = {{0.5, 0.5}, {4, 4}, {1e9, 1e9}, {0.5, 3}, {5, 900}, {1e4, 1e9}};
    const size_t uses[] = {10, 50000, 2000000};
    reseed(1);
    EACH(i, COUNT(spans))
        EACH(k, COUNT(uses))
            expect_tables_match(
                (fid_span_t){.df_low = spans[i][0], .df_high = spans[i][1], .uses = uses[k]});
}

static void chi_square_to_z_and_back(void **state)
{
    EACH(i, COUNT(chi_squares)) {
        double x = chi_squares[i].statistic, df = chi_squares[i].df, z = chi_squares[i].z;
        about("chi-square = %g on %g df", x, df);
        expect_near(fid_chi_square_to_z(x, df), z, DIRECT * fmax(fabs(z), 1));
        if (fabs(z) < 8.5) /* a set's level reaches no farther */
            expect_near(fid_chi_from_z(z, df), sqrt(x), 1e-8 * fmax(sqrt(x), 1));
    }
}

static void normal_tails_keep_their_digits(void **state)
{
    const double z[] = {0.1, 1, 8, 37, 39, 200, 1e5};
    EACH(i, COUNT(z)) {
        about("z = %g", z[i]);
        double log_tail = gsl_sf_log_erfc(z[i] * M_SQRT1_2) - M_LN2;
        expect_near(fid_normal_from_log_tail(log_tail), z[i], 1e-11 * z[i]);
    }
    double between = gsl_cdf_ugaussian_Q(20) - gsl_cdf_ugaussian_Q(20.1);
    expect_near(fid_normal_between(20, 20.1), between, 1e-11 * between);
    expect_near(fid_normal_between(-20.1, -20), between, 1e-11 * between);
}

static int rising(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

enum { SHAPES = 6 };

static double value_of_shape(size_t shape, size_t row)
{
    switch (shape) {
    case 0:
        return gsl_ran_ugaussian(generator);
    case 1:
        return PICK(-INFINITY, -DBL_MAX, -1, -0.0, 0, DBL_TRUE_MIN, 1, INFINITY, NAN);
    case 2: /* neighbouring doubles, far from a few others */
        return chance(0.001) ? 1e-300 : 1 - (double)pick(5000) * DBL_EPSILON;
    case 3:
        return exp(gsl_ran_flat(generator, -700, 700));
    case 4:
        return -(double)row;
    default:
        return 0.25;
    }
}

static void expect_ranked(const double *values, size_t rows)
{
    double *sorted = NEW(double, rows);
    size_t present = 0, count = 0;
    EACH(row, rows)
        if (!isnan(values[row]))
            sorted[present++] = values[row];
    qsort(sorted, present, sizeof *sorted, rising);
    fid_ranked_t *ranked = NEW(fid_ranked_t, rows);
    bool *seen = NEW(bool, rows);
    assert_int_equal(fid_rank(values, rows, &test_work, ranked, &count), FID_OK);
    expect_that(count == present);
    EACH(i, count) {
        expect_near(ranked[i].value, sorted[i], 0);
        expect_that(values[ranked[i].row] == sorted[i] && !seen[ranked[i].row]);
        seen[ranked[i].row] = true;
    }
}

static void ranking_matches_qsort(void **state)
{
    const size_t sizes[] = {1, 2, 24, 25, 700, 5000, 70000};
    reseed(2);
    EACH(shape, SHAPES)
        EACH(k, COUNT(sizes)) {
            about("shape %zu, %zu rows", shape, sizes[k]);
            double *values = NEW(double, sizes[k]);
            EACH(row, sizes[k])
                values[row] = value_of_shape(shape, row);
            expect_ranked(values, sizes[k]);
            tidy(state);
        }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(t_to_z_and_back),          TEST(tabulated_t_matches_direct),
        TEST(chi_square_to_z_and_back), TEST(normal_tails_keep_their_digits),
        TEST(ranking_matches_qsort),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
