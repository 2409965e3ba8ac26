/* Extreme values under every family and option: a sound answer or a reasoned refusal.
 * STRESS_FIRST and STRESS_CASES in the environment choose other seeds. */
#include "paths.h"

#include <stdlib.h>

static double extreme_in(size_t column)
{
    switch (column) {
    case FID_COLUMN_SE:
        return PICK(0, NAN, 1e-300, 1e-100, 1e-8, 1e8, 1e100, 1e300);
    case FID_COLUMN_DF:
        return PICK(NAN, 0.01, 0.5, 1, 2, 300, 1e4, INFINITY);
    case FID_COLUMN_P:
        return PICK(NAN, 0, DBL_TRUE_MIN, 1e-300, 1e-17, 0.5, 1 - 1e-16, 1);
    case FID_COLUMN_CHISQ:
        return PICK(NAN, 0, 1e-300, 1e-8, 900, 4e4, 1e13, 1e300);
    default:
        return PICK(-1, 1) * PICK(NAN, INFINITY, 0, 1e-300, 1e-9, 19, 38, 200, 1e5, 1e12, 1e300);
    }
}

static void spoil_column(job_t *job, size_t id)
{
    fid_column_t *column = &job->data.columns[id];
    if (!column->values || id == FID_COLUMN_COVARIANCE || chance(0.3))
        return;
    size_t count = column->constant ? 1 : job->data.rows * (job->data.dimension ? 2 : 1);
    double *values = COPY(double, column->values, count);
    double share = PICK(0.01, 0.2, 1), common = extreme_in(id);
    bool all_alike = chance(0.3);
    EACH(i, count)
        if (chance(share))
            values[i] = all_alike ? common : extreme_in(id);
    column->values = values;
}

static const double *drawn_column(size_t rows, fid_list_t choices)
{
    double *values = NEW(double, rows);
    EACH(row, rows)
        values[row] = pick_from(choices);
    return values;
}

static void add_columns(job_t *job)
{
    size_t rows = job->data.rows;
    if (chance(0.2))
        COLUMN(*job, WEIGHT) = column_of(drawn_column(rows, LIST(0, 1, 1, 2, 1000, 1e9)));
    if (chance(0.05)) {
        COLUMN(*job, LFDR) = column_of(drawn_column(rows, LIST(0, 1e-300, 0.5, 1, NAN)));
        job->options.method = FID_METHOD_GIVEN;
    }
    if (chance(0.1)) {
        uint32_t *group = NEW(uint32_t, rows);
        EACH(row, rows)
            group[row] = chance(0.1) ? FID_NO_GROUP : (uint32_t)pick(3);
        job->data.group = group;
        job->data.groups = 3;
    }
}

static void push_model(fid_options_t *options)
{
    static const double locations[] = {1e-9, 0.01, 30, 1000};
    if (chance(0.1))
        options->locations = (fid_list_t){locations + pick(3), 2};
    if (chance(0.05))
        options->null_model = FID_NULL_EMPIRICAL;
    else if (chance(0.1))
        options->null_sd = PICK(1e-6, 0.5, 3, 1e6);
    if (chance(0.05))
        options->null_mean = PICK(-1e6, 0.5, 30);
    if (chance(0.08))
        options->pi0_uncertainty = FID_UNCERTAINTY_BOOTSTRAP;
    if (chance(0.05))
        options->method = FID_METHOD_HISTOGRAM;
    if (chance(0.2))
        options->p_max = PICK(NAN, NAN, 0.999999, 0.05, 1e-100);
    if (chance(0.15))
        options->n_tests = PICK(601, 1e4, 1e12);
}

static void push_sets(fid_options_t *options)
{
    static const double tails[] = {0, 1e-300, 0.5, 1 - 1e-16, 1};
    if (chance(0.2))
        options->level = PICK(1e-300, 1e-6, 1 - 1e-16);
    if (chance(0.2))
        options->limit_level = PICK(1e-300, 0.01, 0.5, 1 - 1e-16);
    if (chance(0.1))
        options->tails = (fid_list_t){tails + pick(4), 2};
    if (chance(0.1))
        options->null_value = PICK(-1e100, 1e-300, 3);
    if (chance(0.1))
        options->threshold = PICK(0, -1e300, 1e300);
    if (chance(0.1))
        options->draws = PICK(1, 2, 300);
}

static job_t extreme_job(size_t seed)
{
    job_t job = random_job(seed);
    EACH(id, FID_COLUMN_KINDS)
        spoil_column(&job, id);
    if (job.data.rows > 400 || (job.options.n_components > 0 && job.data.rows > 40))
        job = with_range(job, 0, job.options.n_components > 0 ? 40 : 600);
    add_columns(&job);
    push_model(&job.options);
    push_sets(&job.options);
    job.options.describe = chance(0.5);
    if (chance(0.4))
        job.options.method = FID_METHOD_UNSET;
    return job;
}

/* A fit that the library made is one that it must take back. */
static void score_against(job_t job, const fid_value_t *fit)
{
    job_t scoring = empty_job(0);
    scoring.data = job.data;
    scoring.options.fit = fit;
    if (job.options.method == FID_METHOD_GIVEN) /* its column decides which rows are used */
        scoring.options.method = FID_METHOD_GIVEN;
    result_t result = run(scoring);
    expect_sound(scoring, &result);
}

static size_t setting(const char *name, size_t otherwise)
{
    const char *text = getenv(name);
    return text ? strtoul(text, NULL, 10) : otherwise;
}

static void extreme_tables_get_sound_answers(void **state)
{
    size_t first = setting("STRESS_FIRST", 0), cases = setting("STRESS_CASES", 600), answered = 0;
    EACH(i, cases) {
        job_t job = extreme_job(first + i);
        result_t result = attempt(job);
        expect_that(result.status != FID_NO_MEMORY && result.status != FID_CANCELLED);
        if (result.status == FID_OK) {
            answered++;
            expect_sound(job, &result);
            if (description_of(result.summary))
                score_against(job, description_of(result.summary)->stored);
        }
        tidy(state);
    }
    assert_true(answered >= cases / 3);
}

static void every_path_is_sound_on_each_side(void **state)
{
    EACH(path, path_count()) {
        size_t answered = 0;
        for (fid_alternative_t side = FID_ALTERNATIVE_UNSET; side <= FID_LESS; side++) {
            job_t job = job_on_path(path, 300, 0);
            job.options.alternative = side;
            result_t result = attempt(job);
            answered += result.status == FID_OK;
            if (result.status == FID_OK)
                expect_sound(job, &result);
        }
        expect_that(answered > 0);
        tidy(state);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {TEST(extreme_tables_get_sound_answers),
                                       TEST(every_path_is_sound_on_each_side)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
