#include "pool.h"
#include "unit.h"

#include <pthread.h>
#include <stdatomic.h>

enum { CORES = 3, WIDTH = 20, JOBS = 4 * (CORES + POOL_SPARE_WORKERS) };

static pool_t *pool;

static void count(void *counts, size_t index)
{
    ((atomic_int *)counts)[index]++;
}

static void count_row(void *counts, size_t row)
{
    pool_parallel(pool, WIDTH, count, (atomic_int *)counts + row * WIDTH);
}

static void count_square(void *counts, int unused)
{
    pool_parallel(pool, WIDTH, count_row, counts);
}

static void nested_loops_in_a_busy_pool_run_each_task_once(void **state)
{
    static atomic_int counts[JOBS][WIDTH * WIDTH];
    job_t jobs[JOBS];
    pool = pool_start(CORES);
    for (size_t job = 0; job < JOBS; job++) {
        jobs[job] = (job_t){.work = {count_square, counts[job], 0}};
        pool_submit(pool, &jobs[job]);
    }
    pool_stop(pool);
    for (size_t job = 0; job < JOBS; job++)
        for (size_t task = 0; task < sizeof *counts / sizeof **counts; task++)
            assert_int_equal(counts[job][task], 1);
}

static void meet(void *barrier, size_t index)
{
    pthread_barrier_wait(barrier);
}

static void meet_on_every_core(void *barrier, int unused)
{
    pool_parallel(pool, CORES, meet, barrier);
}

static void note(void *subject, int detail)
{
    *(int *)subject = detail;
}

/* The tasks end only if all of them are running at once. */
static void one_job_gets_every_core_and_then_reports(void **state)
{
    pthread_barrier_t barrier;
    mailbox_t mailbox;
    int noted = 0;
    pthread_barrier_init(&barrier, NULL, CORES);
    assert_true(mailbox_open(&mailbox));
    pool = pool_start(CORES);
    job_t job = {.work = {meet_on_every_core, &barrier, 0},
                 .report = {note, &noted, 7},
                 .reply_to = &mailbox};
    pool_submit(pool, &job);
    mailbox_deliver(&mailbox);
    assert_int_equal(noted, 7);
    pool_stop(pool);
    mailbox_close(&mailbox);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nested_loops_in_a_busy_pool_run_each_task_once),
        cmocka_unit_test(one_job_gets_every_core_and_then_reports),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
