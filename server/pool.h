/* Workers. They take the cheapest waiting job first, though a costlier one moves up as it waits.
 * Idle ones help with parallel loops. */
#ifndef POOL_H
#define POOL_H

#include "mailbox.h"

#include <fiducia.h>
#include <sys/queue.h>

typedef struct pool_job {
    letter_t work;             /* acted on by a worker */
    letter_t report;           /* then posted to */
    const mailbox_t *reply_to; /* this, unless it is NULL */
    double due;                /* its place in the queue; 0 once it has left */
    TAILQ_ENTRY(pool_job) link;
} pool_job_t;

typedef struct pool pool_t;

/* `niceness` is added to the process's own. NULL if the threads cannot be started. */
pool_t *pool_start(size_t workers, int niceness);

/* Runs what is still queued, then ends the workers and frees the pool. */
void pool_stop(pool_t *pool);

/* The job must stay in place until its work begins, and its work may free it. */
void pool_submit(pool_t *pool, pool_job_t *job, double cost);

/* Takes a job back. False if it is not waiting. */
bool pool_withdraw(pool_t *pool, pool_job_t *job);

size_t pool_waiting(pool_t *pool);

/* As fid_host_t's `parallel`. The caller runs tasks too and waits only for ones that are running,
 * so it cannot deadlock, however busy the pool or deep the nesting. */
void pool_parallel(pool_t *pool, size_t tasks, fid_task_t *task, void *argument);

#endif
