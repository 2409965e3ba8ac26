#include "host.h"

#include <stdlib.h>

typedef union {
    size_t bytes;
    max_align_t alignment;
} prefix_t;

static void *allocate(void *context, size_t bytes)
{
    test_host_t *host = context;
    prefix_t *prefix = ++host->allocations == host->fail_at ? NULL : malloc(sizeof *prefix + bytes);
    if (!prefix)
        return NULL;
    prefix->bytes = bytes;
    host->in_use += bytes;
    host->peak = host->in_use > host->peak ? host->in_use : host->peak;
    return prefix + 1;
}

static void release(void *context, void *block)
{
    prefix_t *prefix = (prefix_t *)block - 1;
    ((test_host_t *)context)->in_use -= prefix->bytes;
    free(prefix);
}

static bool cancelled(void *context)
{
    test_host_t *host = context;
    return ++host->questions >= host->cancel_at && host->cancel_at;
}

static void parallel(void *context, size_t tasks, fid_task_t *task, void *argument)
{
    (void)context;
    while (tasks--)
        task(argument, tasks);
}

void test_host_init(test_host_t *host, bool has_threads)
{
    *host =
        (test_host_t){.host = {host, allocate, release, cancelled, has_threads ? parallel : NULL}};
}
