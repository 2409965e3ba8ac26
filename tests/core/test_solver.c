/* The fit is judged by the conditions for a maximum, worked out afresh from the rows.
 *
 * With D(x) = sum_i g(z_i; x) / f(z_i), the log-likelihood is concave in the weights, so no mixture
 * beats f by more than max_x D(x) - sum_x w(x) D(x) (Lindsay 1983). */
#include "results.h"

static double *drawn_table(size_t seed, size_t rows)
{
    reseed(seed);
    about("seed %zu, %zu rows", seed, rows);
    double share = PICK(0, 0.05, 0.3, 1), centre = PICK(0, 2, -6), spread = PICK(0, 1, 3);
    return draw_z(rows, share, centre, spread);
}

static job_t whole_table(size_t rows, const double *z)
{
    job_t job = z_job(rows, z);
    job.options.p_max = 1;
    return job;
}

static double *densities_at(const fid_fit_t *fit, const fid_node_t *node, const double *z)
{
    double *density = NEW(double, (size_t)fit->n);
    EACH(row, (size_t)fit->n) {
        density[row] = gsl_ran_ugaussian_pdf(z[row]) / (1 + exp(-node->logit_pi0));
        EACH(j, fit->locations.count)
            density[row] += node->weights[j] / (1 + exp(node->logit_pi0)) *
                            gsl_ran_ugaussian_pdf(z[row] - fit->locations.values[j]);
    }
    return density;
}

static double pull_towards(double location, const double *z, const double *density, size_t rows)
{
    double sum = 0;
    EACH(row, rows)
        sum += gsl_ran_ugaussian_pdf(z[row] - location) / density[row];
    return sum;
}

static double steepest_on_grid(const double *z, const double *density, size_t rows)
{
    double steepest = 0;
    for (int step = -40; step <= 40; step++)
        steepest = fmax(steepest, step ? pull_towards(step / 2.0, z, density, rows) : 0);
    return steepest;
}

static double log_likelihood(const double *density, size_t rows)
{
    double sum = 0;
    EACH(row, rows)
        sum += log(density[row]);
    return sum;
}

static void no_grid_point_would_raise_the_likelihood(void **state)
{
    const size_t sizes[] = {1, 3, 12, 60, 2000};
    EACH(seed, 100) {
        size_t rows = sizes[seed % COUNT(sizes)];
        const double *z = drawn_table(seed, rows);
        const description_t *found = describe(whole_table(rows, z));
        const double *density = densities_at(&found->fit, &found->fit.mle, z);
        double slack = rows > 60 ? 2e-3 : 1e-8; /* a long table is fitted on bins */
        double steepest =
            fmax(steepest_on_grid(z, density, rows), pull_towards(0, z, density, rows));
        expect_that(found->converged);
        expect_near(steepest / (double)rows, 1, slack);
        expect_near(found->log_likelihood, log_likelihood(density, rows), 10 * slack);
        tidy(state);
    }
}

static void expect_profile_maximum(const fid_fit_t *fit, const fid_node_t *node, const double *z,
                                   double best)
{
    size_t rows = (size_t)fit->n;
    const double *density = densities_at(fit, node, z);
    double mean = 0, rest = 1 / (1 + exp(node->logit_pi0));
    EACH(j, fit->locations.count)
        mean += node->weights[j] * pull_towards(fit->locations.values[j], z, density, rows);
    expect_near(rest * (steepest_on_grid(z, density, rows) - mean), 0, 0.01);
    expect_near(node->root * node->root / 2, best - log_likelihood(density, rows), 1e-7);
    expect_that((node->root > 0) == (node->logit_pi0 > fit->mle.logit_pi0));
}

static void each_node_is_on_the_profile_likelihood(void **state)
{
    EACH(seed, 40) {
        size_t rows = 1 + seed;
        const double *z = drawn_table(seed, rows);
        const description_t *found = describe(whole_table(rows, z));
        const fid_fit_t *fit = &found->fit;
        EACH(k, fit->node_count)
            if (fabs(fit->nodes[k].root) < 6)
                expect_profile_maximum(fit, &fit->nodes[k], z, found->log_likelihood);
        if (isfinite(fit->limit.logit_pi0))
            expect_near(fit->limit.root, gsl_cdf_ugaussian_Pinv(0.8), 1e-6);
        tidy(state);
    }
}

static void no_known_locations_beat_as_many_free_ones(void **state)
{
    EACH(seed, 24) {
        const double *z = drawn_table(seed, 50);
        job_t free = whole_table(50, z), known = free;
        size_t count = 1 + seed % 3;
        free.options.n_components = (double)count + 1;
        double best = describe(free)->log_likelihood, locations[3];
        expect_near(describe(free)->log_likelihood, best, 0);
        known.options.locations = (fid_list_t){locations, count};
        EACH(trial, 20) {
            EACH(j, count)
                locations[j] = z[pick(50)] + gsl_ran_gaussian(generator, 0.3);
            expect_between(describe(known)->log_likelihood, -INFINITY, best + 1e-7);
        }
        tidy(state);
    }
}

static void free_locations_find_seven_separate_effects(void **state)
{
    reseed(1);
    double *z = draw_z(1600, 0, 0, 0);
    EACH(row, 1600)
        z[row] += 5 * ((double)(row % 8) - 3);
    job_t job = z_job(1600, z);
    job.options.n_components = 8;
    const description_t *found = describe(job);
    const double truth[] = {0, -15, -10, -5, 5, 10, 15, 20};
    assert_int_equal(found->component_count, COUNT(truth));
    EACH(j, COUNT(truth)) {
        expect_near(found->components[j].location, truth[j], 0.3);
        expect_near(found->components[j].weight, 0.125, 0.01);
    }
}

static void a_flat_likelihood_gives_the_largest_pi0(void **state)
{
    job_t job = list_job(LIST(1));
    job.options.locations = LIST(2);
    expect_near(run(job).summary->pi0.estimate, 1, 0);
    expect_near(run(list_job(LIST(0.25, 0.25))).summary->pi0.estimate, 1, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(no_grid_point_would_raise_the_likelihood),
        TEST(each_node_is_on_the_profile_likelihood),
        TEST(no_known_locations_beat_as_many_free_ones),
        TEST(free_locations_find_seven_separate_effects),
        TEST(a_flat_likelihood_gives_the_largest_pi0),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
