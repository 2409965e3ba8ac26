/* The host's services, with their defaults. */
#include <fiducia.h>
#include <stdlib.h>

void *fid_host_allocate(const fid_host_t *host, size_t count, size_t size)
{
    size_t bytes = 0;
    if (__builtin_mul_overflow(count, size, &bytes))
        return NULL;
    if (bytes == 0)
        bytes = 1;
    return host && host->allocate ? host->allocate(host->context, bytes) : malloc(bytes);
}

void fid_host_release(const fid_host_t *host, void *block)
{
    if (block && host && host->release)
        host->release(host->context, block);
    else
        free(block);
}

bool fid_host_cancelled(const fid_host_t *host)
{
    return host && host->cancelled && host->cancelled(host->context);
}

void fid_host_parallel(const fid_host_t *host, size_t tasks, fid_task_t *task, void *argument)
{
    if (tasks > 1 && host && host->parallel) {
        host->parallel(host->context, tasks, task, argument);
        return;
    }
    for (size_t index = 0; index < tasks; index++)
        task(argument, index);
}
