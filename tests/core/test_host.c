/* Whatever the host does with threads, memory and time, the answer is the same or a clean failure.
 */
#include "results.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

enum { THREADS = 3, STOPS = 16 };

typedef struct {
    atomic_size_t allocations, live, questions, shared_tasks;
    size_t fail_at, cancel_at; /* from 1; 0 is never */
} ledger_t;

/* Memory arrives dirty, so that reading it before writing changes the answer. */
static void *allocate(void *context, size_t bytes)
{
    ledger_t *ledger = context;
    void *block = ++ledger->allocations == ledger->fail_at ? NULL : malloc(bytes);
    ledger->live += block != NULL;
    return block ? memset(block, 0x7F, bytes) : NULL;
}

static void release(void *context, void *block)
{
    ((ledger_t *)context)->live--;
    free(block);
}

static bool cancelled(void *context)
{
    ledger_t *ledger = context;
    return ++ledger->questions >= ledger->cancel_at && ledger->cancel_at > 0;
}

typedef struct {
    atomic_long left;
    fid_task_t *task;
    void *argument;
} queue_t;

static void *work_from_the_end(void *context)
{
    queue_t *queue = context;
    for (long index = --queue->left; index >= 0; index = --queue->left)
        queue->task(queue->argument, (size_t)index);
    return NULL;
}

static void backwards(void *context, size_t tasks, fid_task_t *task, void *argument)
{
    ((ledger_t *)context)->shared_tasks += tasks;
    work_from_the_end(&(queue_t){(long)tasks, task, argument});
}

static void on_threads(void *context, size_t tasks, fid_task_t *task, void *argument)
{
    queue_t queue = {(long)tasks, task, argument};
    pthread_t threads[THREADS];
    ((ledger_t *)context)->shared_tasks += tasks;
    EACH(i, THREADS)
        if (pthread_create(&threads[i], NULL, work_from_the_end, &queue) != 0)
            abort();
    EACH(i, THREADS)
        pthread_join(threads[i], NULL);
}

static job_t in_groups(job_t job, size_t groups)
{
    uint32_t *group = NEW(uint32_t, job.data.rows);
    EACH(row, job.data.rows)
        group[row] = (uint32_t)(row % groups);
    job.data.group = group;
    job.data.groups = groups;
    return job;
}

static void expect_same_on_any_host(job_t job)
{
    result_t alone = run(job);
    EACH(threaded, 2) {
        ledger_t *ledger = NEW(ledger_t, 1);
        fid_host_t host = {ledger, allocate, release, cancelled, threaded ? on_threads : backwards};
        job.host = COPY(fid_host_t, &host, 1);
        result_t shared = run(job);
        expect_that(ledger->shared_tasks > 1);
        expect_same(&shared, &alone, NULL, FID_ALL_FIELDS, 0);
        expect_near(shared.summary->pi0.lower, alone.summary->pi0.lower, 0);
        expect_that(shared.summary->warning_count == alone.summary->warning_count);
    }
}

static void threads_and_task_order_change_no_bit(void **state)
{
    reseed(1);
    EACH(form, FORM_COUNT) {
        about("form %zu", form);
        expect_same_on_any_host(form_job((form_t)form, 70000));
        tidy(state);
    }
    about("groups");
    expect_same_on_any_host(in_groups(form_job(FORM_MANY_DF, 3000), 300));
    about("draws");
    job_t job = form_job(FORM_Z, 300);
    job.options.draws = 20000;
    expect_same_on_any_host(job);
}

typedef enum {
    GROUPS = FORM_COUNT,
    LONG,
    DRAWS,
    BOOTSTRAP,
    FREE,
    EMPIRICAL,
    HISTOGRAM,
    WIDE_T,
    SOLVED_DF,
    STORED,
    PATH_COUNT
} path_t;

/* One job for each path that takes memory or looks at the clock. */
static job_t job_on(size_t path)
{
    reseed(path);
    job_t job = form_job(path < FORM_COUNT ? (form_t)path : FORM_Z, path == LONG ? 70000 : 600);
    job.options.describe = path != STORED && path != LONG;
    job.options.optional_fields = path == LONG ? FIELD_BIT(Q_VALUE) : FID_ALL_FIELDS;
    job.options.draws = path == DRAWS ? 100 : NAN;
    job.options.n_components = path == FREE ? 2 : NAN;
    job.options.method = path == HISTOGRAM ? FID_METHOD_HISTOGRAM : FID_METHOD_PROPAGATED;
    if (path == BOOTSTRAP)
        job.options.pi0_uncertainty = FID_UNCERTAINTY_BOOTSTRAP;
    if (path == EMPIRICAL)
        job.options.null_model = FID_NULL_EMPIRICAL;
    if (path == WIDE_T || path == SOLVED_DF) {
        double *t = draw_z(600, 1, 0, 1.5), *p = NEW(double, 600);
        EACH(row, 600)
            p[row] = 2 * gsl_cdf_tdist_Q(fabs(t[row]), 50);
        COLUMN(job, Z) = column_of(NULL);
        COLUMN(job, T) = column_of(t);
        COLUMN(job, P) = column_of(p);
        job.options.family = path == WIDE_T ? FID_FAMILY_T : FID_FAMILY_UNSET;
    }
    if (path == STORED)
        job.options.fit = describe(eight_schools(8))->stored;
    if (path == FREE || path == BOOTSTRAP || path == GROUPS)
        job = with_range(job, 0, 30);
    return path == GROUPS ? in_groups(job, 3) : job;
}

static fid_status_t analyse_under(job_t job, ledger_t *ledger)
{
    fid_host_t host = {ledger, allocate, release, cancelled, backwards};
    fid_analysis_t *analysis = NULL;
    fid_error_t error;
    fid_status_t status = fid_analyse(&job.data, &job.options, &host, &analysis, &error);
    expect_that(status == FID_OK ? analysis != NULL : !analysis && error.status == status);
    fid_analysis_free(analysis);
    expect_that(ledger->live == 0);
    return status;
}

static void each_failed_allocation_fails_the_analysis_and_leaks_nothing(void **state)
{
    EACH(path, PATH_COUNT) {
        job_t job = job_on(path);
        ledger_t whole = {0};
        about("path %zu", path);
        expect_that(analyse_under(job, &whole) == FID_OK && whole.allocations > 0);
        EACH(i, whole.allocations) {
            about("path %zu, allocation %zu", path, i + 1);
            expect_near(analyse_under(job, &(ledger_t){.fail_at = i + 1}), FID_NO_MEMORY, 0);
        }
        tidy(state);
    }
}

static void cancelling_early_or_late_stops_the_analysis_and_leaks_nothing(void **state)
{
    EACH(path, PATH_COUNT) {
        job_t job = job_on(path);
        ledger_t whole = {0};
        about("path %zu", path);
        expect_that(analyse_under(job, &whole) == FID_OK && whole.questions > 0);
        EACH(step, fid_min_size(whole.questions, STOPS)) {
            size_t at = whole.questions <= STOPS ? step + 1
                                                 : 1 + step * (whole.questions - 1) / (STOPS - 1);
            about("path %zu, question %zu", path, at);
            expect_near(analyse_under(job, &(ledger_t){.cancel_at = at}), FID_CANCELLED, 0);
        }
        tidy(state);
    }
}

static void a_size_that_overflows_is_not_allocated(void **state)
{
    assert_null(fid_host_allocate(NULL, SIZE_MAX / 2 + 2, 2));
    fid_arena_t arena = {0};
    assert_null(fid_arena_take(&arena, SIZE_MAX / 2 + 2, 2));
    assert_true(arena.failed);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(threads_and_task_order_change_no_bit),
        TEST(each_failed_allocation_fails_the_analysis_and_leaks_nothing),
        TEST(cancelling_early_or_late_stops_the_analysis_and_leaks_nothing),
        TEST(a_size_that_overflows_is_not_allocated),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
