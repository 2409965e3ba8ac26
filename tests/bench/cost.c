/* The estimate of an analysis's cost keeps its proportion to the CPU time, whatever is asked. */
#include "paths.h"

#include <gsl/gsl_statistics_double.h>

/* Either way from the median, which stands for the machine. The server's lanes are 10 apart. */
#define MOST_FACTOR 8.0

static double seconds_of(job_t job)
{
    double least = INFINITY;
    EACH(attempt, 2)
    {
        double start = cpu_seconds();
        run(job);
        least = fmin(least, cpu_seconds() - start);
    }
    return least;
}

static void cost_follows_cpu_time_on_every_path(void **state)
{
    const size_t shapes[][2] = {{300, 0}, {6000, 0}, {1200, 4}};
    size_t count = path_count() * COUNT(shapes);
    double ratios[count], sorted[count];
    EACH(k, count)
    {
        const size_t *shape = shapes[k % COUNT(shapes)];
        job_t job = job_on_path(k / COUNT(shapes), shape[0], shape[1]);
        job.options.draws = floor(job.options.draws / 100);
        sorted[k] = ratios[k] = fid_cost(&job.data, &job.options) / seconds_of(job);
        tidy(state);
    }
    double median = gsl_stats_median(sorted, 1, count);
    EACH(k, count)
    {
        about("path %zu, shape %zu", k / COUNT(shapes), k % COUNT(shapes));
        expect_between(ratios[k] / median, 1 / MOST_FACTOR, MOST_FACTOR);
    }
}

static void one_odd_df_costs_little(void **state)
{
    enum { ROWS = 30000 };
    reseed(1);
    job_t job = form_job(FORM_CHISQ, ROWS);
    job.options.optional_fields = FIELD_BIT(LFDR) | FIELD_BIT(Q_VALUE);
    double plain = seconds_of(job), *df = NEW(double, ROWS),
           *chisq = COPY(double, COLUMN(job, CHISQ).values, ROWS);
    EACH(row, ROWS)
    df[row] = 3;
    df[7] = chisq[7] = 5000;
    COLUMN(job, DF) = column_of(df);
    COLUMN(job, CHISQ) = column_of(chisq);
    expect_between(seconds_of(job) / plain, 0, 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(cost_follows_cpu_time_on_every_path),
        TEST(one_odd_df_costs_little),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
