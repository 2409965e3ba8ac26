/* One battery over every family, so that a new one arrives already tested. */
#include "jobs.h"

#include "family/kernel.h"

static const struct {
    fid_family_id_t id;
    double statistic, df, location, log_density;
} references[] = {
#include "values/densities.inc"
};

static fid_kernel_t kernel_at(size_t id, double df, double p_max)
{
    bool has_sign = fid_kernel_of((fid_family_id_t)id, FID_TWO_SIDED).family->has_sign;
    fid_kernel_t kernel =
        fid_kernel_of((fid_family_id_t)id, has_sign ? FID_TWO_SIDED : FID_GREATER);
    kernel.df = df;
    if (p_max < 1)
        fid_kernel_truncate(&kernel, gsl_cdf_ugaussian_Qinv(has_sign ? p_max / 2 : p_max), p_max);
    return kernel;
}

static double log_density(const fid_kernel_t *kernel, double location, double position)
{
    double value = NAN;
    fid_kernel_log_density(kernel, location, 0, &position, &kernel->df, 1, &value);
    return value;
}

/* By the two-point Gauss rule on panels of 0.1, which shares nothing with the kernel's own. */
static double mass_between(const fid_kernel_t *kernel, double location, double low, double high)
{
    if (kernel->folded || !kernel->family->has_sign)
        low = fmax(low, 0);
    size_t panels = high > low ? (size_t)ceil((high - low) / 0.1) : 0;
    double width = (high - low) / (double)panels, sum = 0;
    EACH(panel, panels)
        for (int side = -1; side <= 1; side += 2) {
            double position = low + width * ((double)panel + 0.5 + side / sqrt(12));
            sum += exp(log_density(kernel, location, position)) * width / 2;
        }
    return sum;
}

typedef void check_t(size_t id, double df, double location);

static void for_every_density(check_t *check)
{
    const double df[] = {1, 3, 200}, locations[] = {0, 0.5, 6};
    EACH(id, FID_FAMILY_COUNT)
        EACH(i, COUNT(df))
            EACH(j, COUNT(locations)) {
                about("%s on %g df at %g", fid_family_names[id], df[i], locations[j]);
                check(id, df[i], locations[j]);
            }
}

static void check_total(size_t id, double df, double location)
{
    fid_kernel_t kernel = kernel_at(id, df, 1);
    expect_near(mass_between(&kernel, location, -25, 30), 1, 1e-6);
    expect_near(fid_kernel_log_mass(&kernel, location, -INFINITY, INFINITY), 0, 1e-6);
}

static void check_cut(size_t id, double df, double location)
{
    fid_kernel_t kernel = kernel_at(id, df, 0.01);
    double kept = mass_between(&kernel, location, kernel.cut, 35) +
                  mass_between(&kernel, location, -35, -kernel.cut);
    expect_near(log(kept), fid_kernel_log_kept(&kernel, location), 1e-4);
}

static void check_mirror(size_t id, double df, double location)
{
    fid_kernel_t kernel = kernel_at(id, df, 1);
    for (int x = 1; x < 100; x *= 3)
        expect_near(log_density(&kernel, -location, kernel.family->has_sign ? -x : x),
                    log_density(&kernel, location, x), 1e-9);
}

static void check_maps(size_t id, double df, double location)
{
    const fid_family_t *family = kernel_at(id, df, 1).family;
    double x = family->typical_position(location + 1, df), step = 1e-5;
    double rise = family->statistic(x + step, df) - family->statistic(x - step, df);
    expect_near(family->position(family->statistic(x, df), df), x, 1e-12);
    expect_near(family->typical_location(x, df), location + 1, 1e-12);
    expect_near(family->log_stretch(x, df), log(rise / (2 * step)), 1e-8);
}

static void densities_integrate_to_one(void **state)
{
    for_every_density(check_total);
}

static void the_share_kept_by_a_cut_is_the_mass_beyond_it(void **state)
{
    for_every_density(check_cut);
}

static void densities_mirror(void **state)
{
    for_every_density(check_mirror);
}

static void positions_and_statistics_undo_each_other(void **state)
{
    for_every_density(check_maps);
}

static void densities_match_references_far_into_the_tails(void **state)
{
    uint64_t covered = 0;
    EACH(i, COUNT(references)) {
        fid_kernel_t kernel = kernel_at(references[i].id, references[i].df, 1);
        about("%s at %g, on %g df, location %g", fid_family_names[references[i].id],
              references[i].statistic, kernel.df, references[i].location);
        double position = kernel.family->position(references[i].statistic, kernel.df);
        expect_near(log_density(&kernel, references[i].location, position) -
                        kernel.family->log_stretch(position, kernel.df),
                    references[i].log_density, 1e-7);
        covered |= FID_BIT(references[i].id);
    }
    assert_int_equal(covered, FID_BIT(FID_FAMILY_COUNT) - 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(densities_integrate_to_one),
        TEST(the_share_kept_by_a_cut_is_the_mass_beyond_it),
        TEST(densities_mirror),
        TEST(positions_and_statistics_undo_each_other),
        TEST(densities_match_references_far_into_the_tails),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
