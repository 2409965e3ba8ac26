/* The q-value against its definition, and the limits of an LFDR. */
#include "results.h"

#include <gsl/gsl_statistics_double.h>

static double adjusted_p(const double *p, size_t rows, size_t row)
{
    double least = 1;
    EACH(other, rows) {
        double rank = 0;
        EACH(third, p[other] >= p[row] ? rows : 0)
            rank += p[third] <= p[other];
        least = rank > 0 ? fmin(least, p[other] * (double)rows / rank) : least;
    }
    return least;
}

static double mean_lfdr(const double *lfdr, size_t rows, size_t row)
{
    double sum = 0, count = 0;
    EACH(other, rows) {
        sum += lfdr[other] <= lfdr[row] ? lfdr[other] : 0;
        count += lfdr[other] <= lfdr[row];
    }
    return sum / count;
}

static void a_q_value_is_the_mean_lfdr_kept_near_the_adjusted_p(void **state)
{
    EACH(seed, 36) {
        about("seed %zu", seed);
        reseed(seed);
        size_t rows = (size_t)PICK(2, 8, 40, 120);
        double df = PICK(4, 7, 1000);
        job_t job = empty_job(rows);
        COLUMN(job, T) = column_of(draw_z(rows, PICK(0, 0.3, 1), PICK(0, 2), 2));
        COLUMN(job, DF) = constant(df);
        job.options.p_max = 1;
        result_t result = run(job);
        double k = fmax(1.1 / gsl_stats_variance(FIELD(result, Z), 1, rows), 5 / df);
        EACH(row, rows) {
            double most = adjusted_p(FIELD(result, P), rows, row),
                   least = fmin(fmax(k, 0.5), 1) * most;
            expect_near(FIELD(result, Q_VALUE)[row],
                        fmin(fmax(mean_lfdr(FIELD(result, LFDR), rows, row), least), most), 1e-6);
        }
        job.options.method = (fid_method_t)pick(FID_METHOD_CONFIDENCE + 1);
        result_t other = run(job);
        expect_same(&other, &result, NULL, FIELD_BIT(Q_VALUE), 0);
    }
}

/* One control for all rows, as in a test of many arms. */
static void a_shared_error_does_not_raise_the_false_discovery_rate(void **state)
{
    enum { TABLES = 300, ROWS = 100 };
    EACH(unsigned_p, 2) {
        double fooled = 0;
        reseed(unsigned_p);
        EACH(table, TABLES) {
            double *z = draw_z(ROWS, 0, 0, 0), shared = gsl_ran_ugaussian(generator);
            EACH(row, ROWS)
                z[row] = (z[row] - shared) / M_SQRT2;
            job_t job = z_job(ROWS, z);
            job.options.family = unsigned_p ? FID_FAMILY_FOLDED_NORMAL : FID_FAMILY_UNSET;
            job.options.optional_fields = FIELD_BIT(DISCOVERY);
            job.options.p_max = 1;
            job.options.fdr = 0.1;
            fooled += discoveries(run(job)) > 0;
        }
        expect_between(fooled / TABLES, 0, 0.1);
        tidy(state);
    }
}

static job_t random_table(size_t seed)
{
    about("seed %zu", seed);
    reseed(seed);
    size_t rows = (size_t)PICK(8, 50, 1000);
    job_t job = z_job(rows, draw_z(rows, PICK(0, 0.1, 0.3, 1), PICK(0, 2), PICK(0.5, 2)));
    job.options.p_max = 1;
    job.options.optional_fields = FIELD_BIT(LFDR) | FIELD_BIT(LFDR_LOWER) | FIELD_BIT(LFDR_UPPER);
    return job;
}

static void the_limits_of_an_lfdr_hold_it_and_nest_also_against_a_stored_fit(void **state)
{
    EACH(seed, 40) {
        job_t job = random_table(seed);
        result_t inner = run(job);
        job.options.fit = describe(job)->stored;
        result_t stored = run(job);
        expect_same(&stored, &inner, NULL, FID_ALL_FIELDS, RATE_ACCURACY);
        job.options.fit = seed % 2 ? job.options.fit : NULL;
        inner = run(job);
        job.options.level = 0.96;
        result_t outer = run(job);
        EACH(row, inner.rows) {
            double lower = FIELD(inner, LFDR_LOWER)[row], upper = FIELD(inner, LFDR_UPPER)[row];
            expect_between(FIELD(inner, LFDR)[row], lower - 1e-9, upper + 1e-9);
            expect_between(FIELD(outer, LFDR_LOWER)[row], 0, lower + 1e-9);
            expect_between(FIELD(outer, LFDR_UPPER)[row], upper - 1e-9, 1);
        }
        tidy(state);
    }
}

/* The node at `limit_level` is solved for, so it shows the error of interpolating. */
static void the_limits_of_an_lfdr_are_its_range_between_those_of_pi0(void **state)
{
    const double levels[] = {0.025, 0.04, 0.07, 0.12, 0.2,  0.3,  0.4,  0.5,
                             0.6,   0.7,  0.8,  0.88, 0.93, 0.96, 0.975};
    EACH(seed, 20) {
        job_t job = random_table(seed);
        result_t limits = run(job), at[COUNT(levels)];
        job.options.optional_fields = FIELD_BIT(LFDR);
        EACH(k, COUNT(levels)) {
            job.options.limit_level = levels[k];
            at[k] = run(job);
        }
        EACH(row, limits.rows) {
            double least = 1, most = 0;
            EACH(k, COUNT(levels)) {
                least = fmin(least, FIELD(at[k], LFDR)[row]);
                most = fmax(most, FIELD(at[k], LFDR)[row]);
            }
            expect_near(FIELD(limits, LFDR_LOWER)[row], least, 0.02);
            expect_near(FIELD(limits, LFDR_UPPER)[row], most, 0.02);
        }
        tidy(state);
    }
}

/* LFDRs alone need only a few nodes of K, and must not show it. */
static void lfdrs_are_the_same_to_the_last_bit_without_the_other_fields(void **state)
{
    EACH(seed, 140) {
        job_t job = random_job(seed);
        job.options.level = NAN;
        job.options.limit_level = PICK(NAN, NAN, 0.5, 0.1, 0.975);
        result_t all = run(job);
        job.options.optional_fields = FIELD_BIT(LFDR) | FIELD_BIT(Q_VALUE);
        result_t few = run(job);
        expect_same(&all, &few, NULL, FID_ALL_FIELDS, 0);
        expect_near(few.summary->pi0.lower, all.summary->pi0.lower, 0);
        expect_near(few.summary->pi0.estimate, all.summary->pi0.estimate, 0);
        expect_near(few.summary->pi0.upper, all.summary->pi0.upper, 0);
        tidy(state);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_q_value_is_the_mean_lfdr_kept_near_the_adjusted_p),
        TEST(a_shared_error_does_not_raise_the_false_discovery_rate),
        TEST(the_limits_of_an_lfdr_hold_it_and_nest_also_against_a_stored_fit),
        TEST(the_limits_of_an_lfdr_are_its_range_between_those_of_pi0),
        TEST(lfdrs_are_the_same_to_the_last_bit_without_the_other_fields),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
