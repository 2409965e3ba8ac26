#include "pool.h"

#include "clock.h"

#include <pthread.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

/* A job gives way to cheaper ones that arrive within this many times the difference in cost. */
enum { PATIENCE = 32 };

/* A parallel loop. It lives on its caller's stack, and is listed while it has unclaimed tasks. */
typedef struct pool_batch {
    fid_task_t *task;
    void *argument;
    size_t tasks, claimed, ended;
    pthread_cond_t all_ended;
    TAILQ_ENTRY(pool_batch) link;
} pool_batch_t;

struct pool {
    pthread_mutex_t lock;
    pthread_cond_t wanted;
    TAILQ_HEAD(job_queue, pool_job) jobs;
    TAILQ_HEAD(, pool_batch) batches;
    size_t waiting;
    int niceness;
    bool stopping;
    size_t worker_count;
    pthread_t workers[];
};

/* run_task and run_job are entered and left with the lock held, and drop it while they work. */
static void run_task(pool_t *pool, pool_batch_t *batch)
{
    size_t index = batch->claimed++;
    if (batch->claimed == batch->tasks)
        TAILQ_REMOVE(&pool->batches, batch, link);
    pthread_mutex_unlock(&pool->lock);
    batch->task(batch->argument, index);
    pthread_mutex_lock(&pool->lock);
    if (++batch->ended == batch->tasks)
        pthread_cond_signal(&batch->all_ended);
}

static void dequeue(pool_t *pool, pool_job_t *job)
{
    TAILQ_REMOVE(&pool->jobs, job, link);
    job->due = 0;
    pool->waiting--;
}

static void run_job(pool_t *pool)
{
    pool_job_t job = *TAILQ_FIRST(&pool->jobs);
    dequeue(pool, TAILQ_FIRST(&pool->jobs));
    pthread_mutex_unlock(&pool->lock);
    job.work.action(job.work.subject, job.work.detail);
    if (job.reply_to)
        mailbox_post(job.reply_to, job.report);
    pthread_mutex_lock(&pool->lock);
}

static void *work(void *argument)
{
    pool_t *pool = argument;
    id_t thread = (id_t)gettid(); /* On Linux each thread has a niceness of its own. */
    setpriority(PRIO_PROCESS, thread, getpriority(PRIO_PROCESS, thread) + pool->niceness);
    pthread_mutex_lock(&pool->lock);
    while (pool->waiting || !pool->stopping) {
        if (pool->waiting)
            run_job(pool);
        else if (!TAILQ_EMPTY(&pool->batches))
            run_task(pool, TAILQ_FIRST(&pool->batches));
        else
            pthread_cond_wait(&pool->wanted, &pool->lock);
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

pool_t *pool_start(size_t workers, int niceness)
{
    pool_t *pool = calloc(1, sizeof *pool + workers * sizeof(pthread_t));
    if (!pool)
        return NULL;
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->wanted, NULL);
    TAILQ_INIT(&pool->jobs);
    TAILQ_INIT(&pool->batches);
    pool->niceness = niceness;
    for (; pool->worker_count < workers; pool->worker_count++)
        if (pthread_create(&pool->workers[pool->worker_count], NULL, work, pool) != 0) {
            pool_stop(pool);
            return NULL;
        }
    return pool;
}

void pool_stop(pool_t *pool)
{
    pthread_mutex_lock(&pool->lock);
    pool->stopping = true;
    pthread_cond_broadcast(&pool->wanted);
    pthread_mutex_unlock(&pool->lock);
    for (size_t i = 0; i < pool->worker_count; i++)
        pthread_join(pool->workers[i], NULL);
    pthread_cond_destroy(&pool->wanted);
    pthread_mutex_destroy(&pool->lock);
    free(pool);
}

void pool_submit(pool_t *pool, pool_job_t *job, double cost)
{
    double due = clock_now() + PATIENCE * cost;
    pthread_mutex_lock(&pool->lock);
    job->due = due;
    pool_job_t *ahead = TAILQ_LAST(&pool->jobs, job_queue);
    while (ahead && ahead->due > due)
        ahead = TAILQ_PREV(ahead, job_queue, link);
    if (ahead)
        TAILQ_INSERT_AFTER(&pool->jobs, ahead, job, link);
    else
        TAILQ_INSERT_HEAD(&pool->jobs, job, link);
    pool->waiting++;
    pthread_mutex_unlock(&pool->lock);
    pthread_cond_signal(&pool->wanted);
}

bool pool_withdraw(pool_t *pool, pool_job_t *job)
{
    pthread_mutex_lock(&pool->lock);
    bool is_waiting = job->due != 0;
    if (is_waiting)
        dequeue(pool, job);
    pthread_mutex_unlock(&pool->lock);
    return is_waiting;
}

size_t pool_waiting(pool_t *pool)
{
    pthread_mutex_lock(&pool->lock);
    size_t waiting = pool->waiting;
    pthread_mutex_unlock(&pool->lock);
    return waiting;
}

void pool_parallel(pool_t *pool, size_t tasks, fid_task_t *task, void *argument)
{
    if (tasks == 0)
        return;
    pool_batch_t batch = {
        .task = task, .argument = argument, .tasks = tasks, .all_ended = PTHREAD_COND_INITIALIZER};
    pthread_mutex_lock(&pool->lock);
    TAILQ_INSERT_TAIL(&pool->batches, &batch, link);
    for (size_t helpers = 0; helpers + 1 < tasks && helpers < pool->worker_count; helpers++)
        pthread_cond_signal(&pool->wanted);
    while (batch.claimed < tasks)
        run_task(pool, &batch);
    while (batch.ended < tasks)
        pthread_cond_wait(&batch.all_ended, &pool->lock);
    pthread_mutex_unlock(&pool->lock);
    pthread_cond_destroy(&batch.all_ended);
}
