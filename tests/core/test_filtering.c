/* A table that was cut before it was sent is refused, and `p_max` fits it properly. */
#include "results.h"

typedef enum { SIGNIFICANT, WINNERS, POSITIVE, UNSIGNED, FILTER_COUNT } filter_t;

#define CUT 1.959964

/* Draws until there are enough rows that pass; `null` gets the number of them with no effect. */
static double *filtered_z(filter_t filter, size_t rows, double *null)
{
    double *z = NEW(double, rows);
    *null = 0;
    for (size_t row = 0; row < rows;) {
        double effect = chance(0.1) ? PICK(-3, 3) : 0,
               value = effect + gsl_ran_ugaussian(generator);
        bool passes = filter == SIGNIFICANT ? fabs(value) > CUT
                      : filter == WINNERS   ? value > CUT
                                            : filter == UNSIGNED || value > 0;
        if (passes) {
            z[row++] = filter == UNSIGNED ? fabs(value) : value;
            *null += effect == 0;
        }
    }
    return z;
}

static job_t filtered_job(filter_t filter, size_t rows)
{
    double null = 0;
    return z_job(rows, filtered_z(filter, rows, &null));
}

static void every_kind_of_filter_is_refused(void **state)
{
    const size_t sizes[] = {150, 1000, 10000};
    EACH(seed, 60) {
        size_t rows = sizes[seed % COUNT(sizes)];
        about("seed %zu, filter %zu, %zu rows", seed, seed % FILTER_COUNT, rows);
        reseed(seed);
        job_t job = filtered_job((filter_t)(seed % FILTER_COUNT), rows);
        fid_error_t error = expect_refusal(job, FID_FILTERED_INPUT, "p_max");
        const char *remedies[] = {"`p_max=0.05`", "`p_max=0.025` with `alternative=greater`",
                                  "`p_max=0.5` with `alternative=greater`",
                                  "`family=folded-normal`"};
        assert_non_null(strstr(error.detail, remedies[seed % FILTER_COUNT]));
        job.options.p_max = 1;
        run(job);
        tidy(state);
    }
}

static void a_cut_is_seen_in_every_form(void **state)
{
    EACH(form, FORM_COUNT) {
        about("form %zu", form);
        reseed(form);
        job_t job = form_job((form_t)form, 3000);
        result_t whole = run(job);
        size_t count = 0, *rows = NEW(size_t, whole.rows);
        EACH(row, whole.rows)
            if (FIELD(whole, P)[row] <= 0.05)
                rows[count++] = row;
        job = with_rows(job, rows, count);
        expect_refusal(job, FID_FILTERED_INPUT, "p_max");
        job.options.p_max = 0.05;
        result_t cut = run(job);
        expect_sound(job, &cut);
    }
}

static void most_short_filtered_tables_are_refused_or_doubted(void **state)
{
    size_t refused = 0, doubted = 0;
    EACH(seed, 100) {
        reseed(seed);
        result_t result = attempt(filtered_job(SIGNIFICANT, 30));
        refused += result.status == FID_FILTERED_INPUT;
        doubted += result.summary && warning_of(result.summary, "possibly_filtered");
    }
    expect_between((double)doubted, 1, 100);
    expect_between((double)(refused + doubted), 90, 100);
}

static void whole_tables_are_not_refused(void **state)
{
    EACH(seed, 400) {
        reseed(seed);
        size_t rows = (size_t)PICK(8, 20, 60, 300);
        double share = PICK(0, 0.5, 0.9, 1), centre = PICK(0, 2, 4, 8), spread = PICK(0, 1, 3);
        about("seed %zu: %zu rows, %g from N(%g, %g^2)", seed, rows, share, centre, spread);
        job_t job = z_job(rows, draw_z(rows, share, centre, spread));
        job.options.optional_fields = FIELD_BIT(LFDR);
        run(job);
        tidy(state);
    }
}

static void p_max_recovers_the_share_of_nulls_among_the_rows_sent(void **state)
{
    EACH(filter, POSITIVE) {
        about("filter %zu", filter);
        reseed(filter);
        double null = 0;
        job_t job = z_job(20000, filtered_z((filter_t)filter, 20000, &null));
        job.options.p_max = filter == WINNERS ? 0.025 : 0.05;
        job.options.alternative = filter == WINNERS ? FID_GREATER : FID_TWO_SIDED;
        fid_estimate_t pi0 = run(job).summary->pi0;
        expect_between(null / 20000, pi0.lower, pi0.upper + 0.01);
        expect_near(pi0.upper, null / 20000, 0.05);
    }
}

static void p_max_must_be_the_cut_that_was_used(void **state)
{
    reseed(1);
    job_t job = filtered_job(SIGNIFICANT, 2000);
    job.options.p_max = 0.01;
    fid_error_t error = expect_refusal(job, FID_INVALID_VALUE, "p_max");
    assert_non_null(strstr(error.detail, "`p_max=0.05`"));
    expect_between(fabs(COLUMN(job, Z).values[error.row]), CUT, 2.5758);
    job.options.p_max = 0.5;
    expect_refusal(job, FID_FILTERED_INPUT, "p_max");
}

static void a_second_filter_behind_a_declared_cut_is_seen_on_either_side(void **state)
{
    reseed(2);
    job_t job = filtered_job(WINNERS, 3000);
    job.options.p_max = 0.05;
    assert_non_null(strstr(expect_refusal(job, FID_FILTERED_INPUT, "p_max").detail, "=greater"));
    scale_column(&job, FID_COLUMN_Z, -1);
    assert_non_null(strstr(expect_refusal(job, FID_FILTERED_INPUT, "p_max").detail, "=less"));
}

static void a_one_sided_cut_may_lie_short_of_zero(void **state)
{
    reseed(3);
    double *z = draw_z(4000, 0.1, 3, 0);
    size_t rows = 0;
    EACH(row, 4000)
        if (z[row] > gsl_cdf_ugaussian_Qinv(0.8))
            z[rows++] = z[row];
    job_t job = z_job(rows, z);
    job.options.p_max = 0.8;
    job.options.alternative = FID_GREATER;
    expect_near(run(job).summary->pi0.upper, 0.72 / 0.82, 0.03);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(every_kind_of_filter_is_refused),
        TEST(a_cut_is_seen_in_every_form),
        TEST(most_short_filtered_tables_are_refused_or_doubted),
        TEST(whole_tables_are_not_refused),
        TEST(p_max_recovers_the_share_of_nulls_among_the_rows_sent),
        TEST(p_max_must_be_the_cut_that_was_used),
        TEST(a_second_filter_behind_a_declared_cut_is_seen_on_either_side),
        TEST(a_one_sided_cut_may_lie_short_of_zero),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
