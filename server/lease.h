/* What one analysis is lent of memory, time and threads, as the host that the lower layers see. */
#ifndef LEASE_H
#define LEASE_H

#include "budget.h"
#include "pool.h"

typedef struct {
    fid_host_t host;
    account_t account;
    atomic_bool cancelled;
    pool_t *helpers; /* for parallel loops, or NULL */
} lease_t;

/* The lease must then stay in place. */
void lease_init(lease_t *lease, budget_t *budget);

#endif
