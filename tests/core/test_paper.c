/* Bickel's section 4, the eight schools with one known location at 2, and his Theorem 1. The
 * expected values come from a literal computation of the paper's formulas. */
#include "results.h"

#define ACCURACY 1e-5

static const struct {
    size_t rows;
    fid_estimate_t pi0;
    double mass_at_0, mass_at_1, log_likelihood;
} fits[] = {
#include "values/schools_fits.inc"
};

static const struct {
    size_t rows;
    fid_method_t method;
    size_t site;
    struct {
        double value, tolerance;
    } lower, upper;
    double null_mass, lfdr, q_value;
} sites[] = {
#include "values/schools_sites.inc"
};

static job_t paper_job(size_t rows)
{
    static const double location = 2;
    job_t job = eight_schools(rows);
    job.options.locations = (fid_list_t){&location, 1};
    return job;
}

static void pi0_as_the_schools_are_added(void **state)
{
    EACH(i, COUNT(fits)) {
        about("N = %zu", fits[i].rows);
        job_t job = paper_job(fits[i].rows);
        job.options.describe = true;
        const fid_summary_t *summary = run(job).summary;
        expect_near(summary->pi0.estimate, fits[i].pi0.estimate, 1e-6);
        expect_near(summary->pi0.lower, fits[i].pi0.lower, ACCURACY);
        expect_near(summary->pi0.upper, fits[i].pi0.upper, ACCURACY);
        expect_near(description_of(summary)->mass_at_0, fits[i].mass_at_0, ACCURACY);
        expect_near(description_of(summary)->mass_at_1, fits[i].mass_at_1, ACCURACY);
        expect_near(description_of(summary)->log_likelihood, fits[i].log_likelihood, 1e-6);
    }
}

static void sites_a_and_b_under_all_five_methods(void **state)
{
    EACH(i, COUNT(sites)) {
        size_t site = sites[i].site;
        about("N = %zu, %s, site %c", sites[i].rows, fid_method_names[sites[i].method], "AB"[site]);
        job_t job = paper_job(sites[i].rows);
        job.options.method = sites[i].method;
        job.options.limit_level = sites[i].method == FID_METHOD_LIMIT ? 0.75 : NAN;
        result_t result = run(job);
        expect_near(FIELD(result, LOWER)[site], sites[i].lower.value, sites[i].lower.tolerance);
        expect_near(FIELD(result, UPPER)[site], sites[i].upper.value, sites[i].upper.tolerance);
        expect_near(FIELD(result, NULL_MASS)[site], sites[i].null_mass, ACCURACY);
        expect_near(FIELD(result, LFDR)[site], sites[i].lfdr, ACCURACY);
        if (!isnan(sites[i].q_value))
            expect_near(FIELD(result, Q_VALUE)[site], sites[i].q_value, ACCURACY);
    }
}

/* With the sign of Example 1 as printed, it would be 0.618. */
static void the_limit_for_pi0_is_the_upper_one(void **state)
{
    job_t job = paper_job(8);
    job.options.level = 0.5;
    expect_near(run(job).summary->pi0.upper, 0.961, 5e-4);
}

static void one_row_with_a_free_location_gets_its_confidence_interval(void **state)
{
    const double z[] = {2.5, -0.3, 7, 0.01, -45}, levels[] = {0.5, 0.95, 0.999};
    EACH(i, COUNT(z) * COUNT(levels)) {
        double own = z[i % COUNT(z)], level = levels[i / COUNT(z)];
        about("z = %g at level %g", own, level);
        job_t job = z_job(1, &own);
        job.options.method = FID_METHOD_MLE;
        job.options.n_components = 2;
        job.options.level = level;
        result_t result = run(job);
        double half_width = gsl_cdf_ugaussian_Qinv((1 - level) / 2);
        expect_near(FIELD(result, LFDR)[0], 0, 1e-9);
        expect_near(FIELD(result, LOWER)[0], own - half_width, 1e-6);
        expect_near(FIELD(result, UPPER)[0], own + half_width, 1e-6);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(pi0_as_the_schools_are_added),
        TEST(sites_a_and_b_under_all_five_methods),
        TEST(the_limit_for_pi0_is_the_upper_one),
        TEST(one_row_with_a_free_location_gets_its_confidence_interval),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
