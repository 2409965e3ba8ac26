/* Changes to a table or a request that must not change the answer. */
#include "results.h"

enum { CASES = 70 };

/* Rounding in a statistic, after the solver and a steep quantile have magnified it. */
#define ROUNDING 1e-6

/* A free location is found from the likelihood's flat top, so it has half the digits. */
static double rounding_in(job_t job)
{
    return job.options.n_components > 0 ? 1e-4 : ROUNDING;
}

#define IN_EFFECT_UNITS                                                                            \
    (FIELD_BIT(ESTIMATE) | FIELD_BIT(SE) | FIELD_BIT(CI_LOWER) | FIELD_BIT(CI_UPPER) |             \
     FIELD_BIT(LOWER) | FIELD_BIT(UPPER) | FIELD_BIT(MEAN) | FIELD_BIT(SD) | FIELD_BIT(MEDIAN) |   \
     FIELD_BIT(SHRUNK))

static void scale_fields(result_t *result, fid_fields_t fields, double factor)
{
    EACH(field, FID_FIELD_COUNT)
        EACH(row, result->of[field] && (fields & FID_BIT(field)) ? result->rows : 0)
            result->of[field][row] *= factor;
}

static void swap_fields(result_t *result, fid_field_t a, fid_field_t b)
{
    double *first = result->of[a];
    result->of[a] = result->of[b];
    result->of[b] = first;
}

static void row_order_does_not_matter(void **state)
{
    EACH(seed, CASES) {
        job_t job = random_job(seed);
        size_t *order = NEW(size_t, job.data.rows);
        EACH(row, job.data.rows)
            order[row] = row;
        gsl_ran_shuffle(generator, order, job.data.rows, sizeof *order);
        result_t plain = run(job), shuffled = run(with_rows(job, order, job.data.rows));
        expect_same(&shuffled, &plain, order, FID_ALL_FIELDS, rounding_in(job));
        tidy(state);
    }
}

static void units_do_not_matter(void **state)
{
    EACH(seed, CASES) {
        job_t job = random_job(100 + seed);
        if (!COLUMN(job, ESTIMATE).values)
            continue;
        result_t plain = run(job);
        double unit = seed % 2 ? 1e-9 : 1e9;
        scale_column(&job, FID_COLUMN_ESTIMATE, unit);
        scale_column(&job, FID_COLUMN_SE, unit);
        scale_column(&job, FID_COLUMN_COVARIANCE, unit * unit);
        job.options.threshold *= unit;
        result_t scaled = run(job);
        scale_fields(&scaled, IN_EFFECT_UNITS, 1 / unit);
        expect_same(&scaled, &plain, NULL, FID_ALL_FIELDS, rounding_in(job));
        tidy(state);
    }
}

static job_t mirror_of(job_t job)
{
    fid_options_t *options = &job.options;
    scale_column(&job, FID_COLUMN_ESTIMATE, -1);
    scale_column(&job, FID_COLUMN_Z, -1);
    options->threshold *= -1;
    if (options->alternative > FID_TWO_SIDED)
        options->alternative = options->alternative == FID_LESS ? FID_GREATER : FID_LESS;
    if (options->family == FID_FAMILY_FOLDED_NORMAL || options->family == FID_FAMILY_FOLDED_T)
        return job;
    double *locations = NEW(double, options->locations.count);
    EACH(j, options->locations.count)
        locations[j] = -options->locations.values[j];
    options->locations.values = locations;
    return job;
}

static void flipping_every_sign_mirrors_the_answer(void **state)
{
    EACH(seed, CASES) {
        if (seed % FORM_COUNT >= FORM_P)
            continue;
        job_t job = random_job(30 * FORM_COUNT + seed);
        result_t plain = run(job), flipped = run(mirror_of(job));
        scale_fields(&flipped,
                     (IN_EFFECT_UNITS | FIELD_BIT(Z) | FIELD_BIT(DIRECTION)) &
                         ~(FIELD_BIT(SE) | FIELD_BIT(SD)),
                     -1);
        swap_fields(&flipped, FID_FIELD_LOWER, FID_FIELD_UPPER);
        swap_fields(&flipped, FID_FIELD_CI_LOWER, FID_FIELD_CI_UPPER);
        swap_fields(&flipped, FID_FIELD_PROB_POSITIVE, FID_FIELD_PROB_NEGATIVE);
        swap_fields(&flipped, FID_FIELD_PROB_ABOVE, FID_FIELD_PROB_BELOW);
        expect_same(&flipped, &plain, NULL, FID_ALL_FIELDS, rounding_in(job));
        tidy(state);
    }
}

static void equal_rows_get_equal_answers_and_a_count_stands_for_them(void **state)
{
    EACH(seed, CASES) {
        job_t job = random_job(300 + seed);
        size_t rows = job.data.rows, total = 0, *source = NEW(size_t, 3 * rows);
        double *count = NEW(double, rows);
        for (size_t copy = 0; copy < 3; copy++)
            EACH(row, rows)
                if (copy == 0 || chance(0.4)) {
                    source[total++] = row;
                    count[row]++;
                }
        result_t repeated = run(with_rows(job, source, total));
        expect_same(&repeated, &repeated, source, FID_ALL_FIELDS, 0);
        COLUMN(job, WEIGHT) = column_of(count);
        result_t counted = run(job);
        expect_same(&repeated, &counted, source, RATES, RATE_ACCURACY);
        expect_that(counted.summary->n_used == rows);
        tidy(state);
    }
}

static void expect_group_as_if_alone(job_t job, const result_t *together, const uint32_t *group,
                                     uint32_t which)
{
    size_t count = 0, *rows = NEW(size_t, job.data.rows);
    EACH(row, job.data.rows)
        if (group[row] == which)
            rows[count++] = row;
    const fid_summary_t *summary = fid_analysis_group(together->analysis, which);
    expect_that(summary->n == count);
    if (count == 0) {
        expect_near(summary->pi0.estimate, NAN, 0);
        return;
    }
    result_t alone = run(with_rows(job, rows, count));
    /* The t conversions are tabulated for a long table and exact for a short one. */
    expect_same(&alone, together, rows, FID_ALL_FIELDS,
                COLUMN(job, DF).values ? 1e-4 : rounding_in(job));
    expect_near(summary->pi0.upper, alone.summary->pi0.upper, 1e-4);
    expect_that(summary->warning_count == alone.summary->warning_count);
}

static void groups_are_separate_analyses(void **state)
{
    EACH(seed, CASES) {
        job_t job = random_job(400 + seed), grouped = job;
        uint32_t *group = NEW(uint32_t, job.data.rows);
        EACH(row, job.data.rows)
            group[row] = (uint32_t)pick(3);
        grouped.data.group = group;
        grouped.data.groups = 3;
        result_t together = run(grouped);
        EACH(which, 3)
            expect_group_as_if_alone(job, &together, group, (uint32_t)which);
        tidy(state);
    }
}

static void a_field_is_the_same_whatever_else_is_asked_for(void **state)
{
    EACH(seed, 3 * FORM_COUNT) {
        job_t job = random_job(500 + seed);
        job.options.n_components = NAN;
        job.options.describe = true;
        result_t all = run(job);
        job.options.describe = false;
        job.options.optional_fields = 0;
        EACH(field, FID_FIELD_COUNT) {
            if (!all.of[field])
                continue;
            job.options.fields = FID_BIT(field);
            result_t one = run(job);
            expect_same(&one, &all, NULL, job.options.fields, 0);
        }
        tidy(state);
    }
}

static void rows_may_be_read_in_any_pieces(void **state)
{
    EACH(seed, 3 * FORM_COUNT) {
        job_t job = random_job(600 + seed);
        result_t whole = run(job), pieces = run(job);
        scale_fields(&pieces, FID_ALL_FIELDS, NAN);
        for (size_t first = 0, count = 0; first < whole.rows; first += count) {
            double *columns[FID_FIELD_COUNT];
            EACH(field, FID_FIELD_COUNT)
                columns[field] = pieces.of[field] ? pieces.of[field] + first : NULL;
            count = 1 + pick(fid_min_size(whole.rows - first, 300));
            fid_analysis_rows(pieces.analysis, first, count, columns);
        }
        expect_same(&pieces, &whole, NULL, FID_ALL_FIELDS, 0);
        tidy(state);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(row_order_does_not_matter),
        TEST(units_do_not_matter),
        TEST(flipping_every_sign_mirrors_the_answer),
        TEST(equal_rows_get_equal_answers_and_a_count_stands_for_them),
        TEST(groups_are_separate_analyses),
        TEST(a_field_is_the_same_whatever_else_is_asked_for),
        TEST(rows_may_be_read_in_any_pieces),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
