/* The workers. They run jobs in order of arrival, and idle ones help with parallel loops. */
#ifndef POOL_H
#define POOL_H

#include "mailbox.h"

#include <fiducia.h>
#include <sys/queue.h>

/* Workers beyond one a core. They take jobs, so that a short job shares a core with long ones
 * instead of waiting for them to end, but they never widen a parallel loop. */
enum { POOL_SPARE_WORKERS = 6 };

typedef struct job {
    letter_t work;             /* acted on by a worker */
    letter_t report;           /* then posted to */
    const mailbox_t *reply_to; /* this, unless it is NULL */
    STAILQ_ENTRY(job) link;
} job_t;

typedef struct pool pool_t;

/* NULL if the threads cannot be started. */
pool_t *pool_start(size_t cores);

/* Runs what is still queued, then ends the workers and frees the pool. */
void pool_stop(pool_t *pool);

/* The job must stay in place until its work begins, and its work may free it. */
void pool_submit(pool_t *pool, job_t *job);

size_t pool_waiting(pool_t *pool);

/* As fid_host_t's `parallel`. The caller runs tasks too and waits only for ones that are running,
 * so it cannot deadlock, however busy the pool or deep the nesting. */
void pool_parallel(pool_t *pool, size_t tasks, fid_task_t *task, void *argument);

#endif
