/* A fit that is passed back scores old rows as before, and new rows safely. */
#include "results.h"

#include "stored/format.h"

static job_t against(job_t job, const fid_value_t *fit)
{
    job_t scoring = empty_job(0);
    scoring.data = job.data;
    scoring.options.method = job.options.method;
    scoring.options.fit = fit;
    return scoring;
}

static void expect_shards_match(job_t job, const fid_value_t *fit, double tolerance)
{
    result_t whole = run(job);
    size_t *rows = NEW(size_t, whole.rows);
    EACH(row, whole.rows)
        rows[row] = row;
    gsl_ran_shuffle(generator, rows, whole.rows, sizeof *rows);
    for (size_t first = 0, count = 1; first < whole.rows; first += count, count *= 5) {
        count = fid_min_size(count, whole.rows - first);
        result_t shard = run(against(with_rows(job, rows + first, count), fit));
        expect_same(&shard, &whole, rows + first, RATES, tolerance);
    }
}

static void fitted_rows_score_the_same_however_they_are_split(void **state)
{
    EACH(seed, 210) {
        job_t job = random_job(seed);
        expect_shards_match(job, describe(job)->stored, RATE_ACCURACY);
        tidy(state);
    }
}

static void a_long_table_and_its_empirical_null_travel_too(void **state)
{
    EACH(form, FORM_CHISQ) {
        about("form %zu", form);
        reseed(form);
        job_t job = form_job((form_t)form, 20000);
        job.options.null_model = form % 2 ? FID_NULL_EMPIRICAL : FID_NULL_UNSET;
        expect_shards_match(job, describe(job)->stored, RATE_ACCURACY);
        tidy(state);
    }
}

static void a_fit_to_rounded_counts_scores_the_rows_behind_them(void **state)
{
    enum { ROWS = 50000, BINS = 4001 };
    reseed(1);
    job_t job = form_job(FORM_Z, ROWS);
    double *z = NEW(double, BINS), *count = NEW(double, BINS);
    EACH(bin, BINS)
        z[bin] = ((double)bin - 2000) / 100;
    EACH(row, ROWS)
        count[lrint(COLUMN(job, Z).values[row] * 100) + 2000]++;
    job_t counted = z_job(BINS, z);
    COLUMN(counted, WEIGHT) = column_of(count);
    expect_shards_match(job, describe(counted)->stored, 0.005);
}

static void expect_real(job_t fitted, fid_list_t z)
{
    fitted.options.p_max = 1;
    const fid_value_t *fit = describe(fitted)->stored;
    EACH(i, z.count) {
        result_t result = run(against(z_job(1, z.values + i), fit));
        expect_near(FIELD(result, LFDR)[0], 0, 0.01);
        expect_near(FIELD(result, Q_VALUE)[0], 0, 0.01);
        expect_near(FIELD(result, INCLUDES_NULL)[0], 0, 0);
        expect_near(FIELD(result, SHRUNK)[0] / z.values[i], 1, 0.5);
    }
}

static void a_new_row_far_outside_on_either_side_is_not_null(void **state)
{
    EACH(i, 12) {
        about("case %zu", i);
        reseed(i);
        size_t rows = i < 6 ? 8 : 500;
        job_t job = z_job(rows, draw_z(rows, i % 2 ? 0.3 : 0, 2, 0));
        job.options.locations = i % 3 == 1 ? LIST(2) : (fid_list_t){0};
        job.options.n_components = i % 3 == 2 ? 2 : NAN;
        expect_real(job, LIST(-1e9, -200, -8, 9, 200, 1e9));
    }
}

static void a_new_row_in_a_hole_is_not_null(void **state)
{
    reseed(2);
    double *z = draw_z(500, 0, 0, 0);
    z[0] = -18;
    z[1] = 18;
    expect_real(z_job(500, z), LIST(-8, -7, 7, 8));
}

static void scoring_keeps_the_uncertainty_in_pi0(void **state)
{
    job_t job = eight_schools(8);
    result_t whole = run(job), one = run(against(eight_schools(1), describe(job)->stored));
    expect_near(one.summary->pi0.lower, whole.summary->pi0.lower, 1e-9);
    expect_same(&one, &whole, NULL, FID_ALL_FIELDS, 0.01);
}

/* A copy whose every part may be written to. */
typedef struct {
    fid_fit_t fit;
    fid_node_t nodes[FID_MAX_NODES];
    double locations[FID_MAX_LOCATIONS], weights[FID_MAX_LOCATIONS];
    double x[FID_MAX_KNOTS], y[FID_MAX_KNOTS];
} draft_t;

static void copy_fit(draft_t *draft, const fid_fit_t *fit)
{
    size_t locations = fit->locations.count * sizeof(double);
    size_t knots = fit->q_by_lfdr.count * sizeof(double);
    draft->fit = *fit;
    draft->fit.nodes = memcpy(draft->nodes, fit->nodes, fit->node_count * sizeof *fit->nodes);
    draft->fit.locations.values = memcpy(draft->locations, fit->locations.values, locations);
    draft->nodes[1].weights = memcpy(draft->weights, fit->nodes[1].weights, locations);
    draft->fit.q_by_lfdr.x = memcpy(draft->x, fit->q_by_lfdr.x, knots);
    draft->fit.q_by_lfdr.y = memcpy(draft->y, fit->q_by_lfdr.y, knots);
}

static const fid_value_t *stored(const fid_fit_t *fit)
{
    fid_branch_t tree = fid_tree_start(test_work.kept);
    fid_stored_write(fit, tree);
    return tree.value;
}

static void damaged_fits_are_refused(void **state)
{
    reseed(3);
    job_t job = form_job(FORM_Z, 100);
    const fid_fit_t *sound = &describe(job)->fit;
    draft_t *draft = NEW(draft_t, 1);
    fid_fit_t *fit = &draft->fit;
    const struct {
        double *place, value;
    } numbers[] = {
        {&fit->n, 0},
        {&fit->null_value, INFINITY},
        {&fit->null_sd, -1},
        {&fit->p_max, 2},
        {&fit->q_floor, 2},
        {&fit->limit_level, 1},
        {&fit->lowest, 50},
        {&fit->highest, NAN},
        {&fit->mle.root, NAN},
        {&fit->limit.logit_pi0, 500},
        {&draft->locations[0], 50},
        {&draft->locations[1], NAN},
        {&draft->weights[0], -0.1},
        {&draft->weights[0], 0.999},
        {&draft->nodes[0].logit_pi0, 0},
        {&draft->nodes[1].logit_pi0, 100},
        {&draft->nodes[1].root, 100},
        {&draft->nodes[1].slope, -1},
        {&draft->x[0], -1},
        {&draft->y[1], 1.5},
    };
    size_t *counts[] = {&fit->node_count, &fit->locations.count, &fit->q_by_lfdr.count,
                        &fit->adjusted_by_p.count};
    EACH(i, COUNT(numbers) + COUNT(counts)) {
        about("damage %zu", i);
        copy_fit(draft, sound);
        run(against(job, stored(fit)));
        if (i < COUNT(numbers))
            *numbers[i].place = numbers[i].value;
        else
            *counts[i - COUNT(numbers)] = 0;
        expect_refusal(against(job, stored(fit)), FID_INVALID_FIT, "fit");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(fitted_rows_score_the_same_however_they_are_split),
        TEST(a_long_table_and_its_empirical_null_travel_too),
        TEST(a_fit_to_rounded_counts_scores_the_rows_behind_them),
        TEST(a_new_row_far_outside_on_either_side_is_not_null),
        TEST(a_new_row_in_a_hole_is_not_null),
        TEST(scoring_keeps_the_uncertainty_in_pi0),
        TEST(damaged_fits_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
