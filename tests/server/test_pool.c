#include "pool.h"
#include "unit.h"

#include <pthread.h>
#include <stdatomic.h>
#include <string.h>

enum { CORES = 3, WIDTH = 20, JOBS = 12 * CORES };

static pool_t *pool;

static void count(void *counts, size_t index)
{
    ((atomic_int *)counts)[index]++;
}

static void count_row(void *counts, size_t row)
{
    pool_parallel(pool, WIDTH, count, (atomic_int *)counts + row * WIDTH);
}

static void count_square(void *counts, size_t unused)
{
    pool_parallel(pool, WIDTH, count_row, counts);
}

static void nested_loops_in_a_busy_pool_run_each_task_once(void **state)
{
    static atomic_int counts[JOBS][WIDTH * WIDTH];
    pool_job_t jobs[JOBS];
    pool = pool_start(CORES, 0);
    for (size_t job = 0; job < JOBS; job++) {
        jobs[job] = (pool_job_t){.work = {count_square, counts[job], 0}};
        pool_submit(pool, &jobs[job], 0);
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

static void meet_on_every_core(void *barrier, size_t unused)
{
    pool_parallel(pool, CORES, meet, barrier);
}

static void note(void *subject, size_t detail)
{
    *(int *)subject = (int)detail;
}

/* The tasks end only if all of them are running at once. */
static void one_job_gets_every_core_and_then_reports(void **state)
{
    pthread_barrier_t barrier;
    mailbox_t mailbox;
    int noted = 0;
    pthread_barrier_init(&barrier, NULL, CORES);
    assert_true(mailbox_open(&mailbox));
    pool = pool_start(CORES, 0);
    pool_job_t job = {.work = {meet_on_every_core, &barrier, 0},
                      .report = {note, &noted, 7},
                      .reply_to = &mailbox};
    pool_submit(pool, &job, 0);
    mailbox_deliver(&mailbox);
    assert_int_equal(noted, 7);
    pool_stop(pool);
    mailbox_close(&mailbox);
}

static void append(void *order, size_t letter)
{
    *strchr(order, '\0') = (char)letter;
}

static void hold(void *barrier, size_t unused)
{
    pthread_barrier_wait(barrier);
    pthread_barrier_wait(barrier);
}

static void cheap_jobs_go_first_and_waiting_ones_can_be_withdrawn(void **state)
{
    char order[8] = "";
    pthread_barrier_t barrier;
    pthread_barrier_init(&barrier, NULL, 2);
    pool = pool_start(1, 0);
    pool_job_t holder = {.work = {hold, &barrier, 0}};
    pool_submit(pool, &holder, 0);
    pthread_barrier_wait(&barrier);
    const double costs[] = {300, 100, 200, 100, 0};
    pool_job_t jobs[5];
    for (int i = 0; i < 5; i++) {
        jobs[i] = (pool_job_t){.work = {append, order, (size_t) "abcde"[i]}};
        pool_submit(pool, &jobs[i], costs[i]);
    }
    assert_true(pool_withdraw(pool, &jobs[2]));
    assert_false(pool_withdraw(pool, &holder));
    assert_int_equal(pool_waiting(pool), 4);
    pthread_barrier_wait(&barrier);
    pool_stop(pool);
    assert_string_equal(order, "ebda");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nested_loops_in_a_busy_pool_run_each_task_once),
        cmocka_unit_test(one_job_gets_every_core_and_then_reports),
        cmocka_unit_test(cheap_jobs_go_first_and_waiting_ones_can_be_withdrawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
