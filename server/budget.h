/* One budget for all requests in flight, and an account for each. Any thread may use either. */
#ifndef BUDGET_H
#define BUDGET_H

#include <stdatomic.h>
#include <stddef.h>

typedef struct {
    size_t limit;
    atomic_size_t used;
} budget_t;

typedef struct {
    budget_t *budget;
    atomic_size_t used;
    atomic_bool outgrew_budget; /* it asked for more than it could get even if it were alone */
} account_t;

/* Once, before threads start. */
void memory_tune(void);

/* Gives freed small blocks back to the system. Large ones go back as they are released. */
void memory_trim(void);

/* NULL if the budget or the system has no room. */
void *account_allocate(account_t *account, size_t bytes);

/* `block` may be NULL. */
void account_release(account_t *account, void *block);

#endif
