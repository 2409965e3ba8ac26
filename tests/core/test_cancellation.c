/* On every path, little work lies between two looks at the host's clock, and little follows a yes.
 */
#include "paths.h"

enum { ROWS = 20000, GROUPS = 4, ATTEMPTS = 3 };

/* In plain analyses of as many rows, so that it holds on any machine and under any sanitizer. */
#define MOST_WORK 1.5

typedef struct {
    double last, longest;
    size_t looks, cancel_at; /* from 1; 0 is never */
} watch_t;

static void lap(watch_t *watch)
{
    double now = cpu_seconds();
    watch->longest = fmax(watch->longest, now - watch->last);
    watch->last = now;
}

/* Once it has said yes, the lap runs on until the analysis returns. */
static bool look(void *context)
{
    watch_t *watch = context;
    watch->looks++;
    if (watch->cancel_at == 0 || watch->looks <= watch->cancel_at)
        lap(watch);
    return watch->cancel_at > 0 && watch->looks >= watch->cancel_at;
}

static watch_t watched(job_t job, size_t cancel_at)
{
    watch_t watch = {.last = cpu_seconds(), .cancel_at = cancel_at};
    fid_analysis_t *analysis = NULL;
    fid_error_t error;
    fid_status_t status =
        fid_analyse(&job.data, &job.options, &(fid_host_t){.context = &watch, .cancelled = look},
                    &analysis, &error);
    lap(&watch);
    fid_analysis_free(analysis);
    if (status != (cancel_at > 0 ? FID_CANCELLED : FID_OK))
        fail_msg("%s: %s", current_case(), status ? error.detail : "not cancelled");
    return watch;
}

/* A lap that the machine made long is short the next time; one that the code makes long is not. */
static size_t expect_short_laps(job_t job, size_t cancel_at, double most)
{
    watch_t watch = watched(job, cancel_at);
    for (int attempt = 1; attempt < ATTEMPTS && watch.longest > most; attempt++)
        watch = watched(job, cancel_at);
    expect_between(watch.longest, 0, most);
    return watch.looks;
}

static double plain_analysis(void)
{
    job_t job = job_on_path(FORM_ESTIMATE, ROWS, 0);
    job.options.optional_fields = FIELD_BIT(LOWER) | FIELD_BIT(UPPER) | FIELD_BIT(Q_VALUE);
    double start = cpu_seconds();
    run(job);
    return cpu_seconds() - start;
}

static void every_path_looks_often_and_stops_soon(void **state)
{
    double most = MOST_WORK * plain_analysis();
    EACH(path, path_count())
        EACH(grouped, 2) {
            job_t job = job_on_path(path, ROWS, grouped * GROUPS);
            size_t looks = expect_short_laps(job, 0, most);
            expect_short_laps(job, 1 + pick(looks), most);
            tidy(state);
        }
}

static void so_do_a_million_draws_for_each_of_many_groups(void **state)
{
    double most = 10 * MOST_WORK * plain_analysis(); /* the draws are sorted in one go */
    job_t job = job_on_path(FORM_Z, 64, 64);
    job.options.draws = FID_MAX_DRAWS;
    expect_short_laps(job, 400, most);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(every_path_looks_often_and_stops_soon),
        TEST(so_do_a_million_draws_for_each_of_many_groups),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
