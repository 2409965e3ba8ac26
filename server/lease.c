#include "lease.h"

static void *allocate(void *lease, size_t bytes)
{
    return account_allocate(&((lease_t *)lease)->account, bytes);
}

static void release(void *lease, void *block)
{
    account_release(&((lease_t *)lease)->account, block);
}

static bool is_cancelled(void *lease)
{
    return ((lease_t *)lease)->cancelled;
}

static void run_parallel(void *lease, size_t tasks, fid_task_t *task, void *argument)
{
    pool_t *helpers = ((lease_t *)lease)->helpers;
    if (helpers && tasks > 1)
        pool_parallel(helpers, tasks, task, argument);
    else
        fid_host_parallel(NULL, tasks, task, argument);
}

void lease_init(lease_t *lease, budget_t *budget)
{
    *lease = (lease_t){.host = {lease, allocate, release, is_cancelled, run_parallel},
                       .account.budget = budget};
}
