#include "budget.h"

#include <malloc.h>
#include <stdalign.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    /* Accounts draw on the budget in steps, so that most allocations write to nothing shared. */
    BUDGET_STEP = 16 << 10,
    /* A block of at least this size gets its own mapping, and costs a page fault for each huge
     * page. Smaller ones come from malloc, whose warm pages cost none. */
    HUGE_PAGE = 2 << 20,
    WARM_HEAP = 4 << 20
};

typedef struct {
    alignas(max_align_t) size_t size; /* this prefix included */
} block_prefix_t;

void memory_tune(void)
{
    mallopt(M_MMAP_THRESHOLD, 2 * HUGE_PAGE);
    mallopt(M_TRIM_THRESHOLD, WARM_HEAP);
}

void memory_trim(void)
{
    malloc_trim(WARM_HEAP);
}

static size_t round_up(size_t size, size_t unit)
{
    return (size + unit - 1) / unit * unit;
}

static size_t steps_between(size_t low, size_t high)
{
    return round_up(high, BUDGET_STEP) - round_up(low, BUDGET_STEP);
}

static void refund(account_t *account, size_t size)
{
    size_t before = atomic_fetch_sub(&account->used, size);
    size_t returned = steps_between(before - size, before);
    if (returned)
        atomic_fetch_sub(&account->budget->used, returned);
}

static bool charge(account_t *account, size_t size)
{
    budget_t *budget = account->budget;
    size_t before = atomic_fetch_add(&account->used, size);
    size_t drawn = steps_between(before, before + size);
    if (!drawn || atomic_fetch_add(&budget->used, drawn) + drawn <= budget->limit)
        return true;
    if (round_up(before + size, BUDGET_STEP) > budget->limit)
        account->outgrew_budget = true;
    refund(account, size);
    return false;
}

/* Maps more than is needed and cuts off both ends, since a huge page must be aligned. */
static void *map_huge(size_t size)
{
    size_t length = round_up(size, (size_t)getpagesize());
    char *start =
        mmap(NULL, length + HUGE_PAGE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (start == MAP_FAILED)
        return NULL;
    size_t lead = -(uintptr_t)start % HUGE_PAGE;
    if (lead)
        munmap(start, lead);
    munmap(start + lead + length, HUGE_PAGE - lead);
    madvise(start + lead, length, MADV_HUGEPAGE);
    return start + lead;
}

void *account_allocate(account_t *account, size_t bytes)
{
    if (bytes > account->budget->limit) {
        account->outgrew_budget = true;
        return NULL;
    }
    size_t size = sizeof(block_prefix_t) + bytes;
    if (!charge(account, size))
        return NULL;
    block_prefix_t *prefix = size < HUGE_PAGE ? malloc(size) : map_huge(size);
    if (!prefix) {
        refund(account, size);
        return NULL;
    }
    prefix->size = size;
    return prefix + 1;
}

void account_release(account_t *account, void *block)
{
    if (!block)
        return;
    block_prefix_t *prefix = (block_prefix_t *)block - 1;
    size_t size = prefix->size;
    if (size < HUGE_PAGE)
        free(prefix);
    else
        munmap(prefix, size);
    refund(account, size);
}
