#include "budget.h"
#include "unit.h"

#include <stdalign.h>
#include <string.h>

#define MIB ((size_t)1 << 20)

static void blocks_of_every_size_are_usable_and_refunded(void **state)
{
    budget_t budget = {.limit = 64 * MIB};
    account_t account = {.budget = &budget};
    const size_t sizes[] = {0, 1, 16384, 2 * MIB - 17, 2 * MIB - 16, 2 * MIB, 5 * MIB + 1};
    enum { COUNT = sizeof sizes / sizeof *sizes };
    void *blocks[COUNT];
    size_t total = 0;
    for (size_t i = 0; i < COUNT; i++) {
        blocks[i] = account_allocate(&account, sizes[i]);
        assert_int_equal((uintptr_t)blocks[i] % alignof(max_align_t), 0);
        memset(blocks[i], 1, sizes[i]);
        total += sizes[i];
        assert_in_range(budget.used, total, total + 20000);
    }
    for (size_t i = 0; i < COUNT; i++)
        account_release(&account, blocks[i]);
    assert_int_equal(budget.used, 0);
}

static void crowded_out_is_told_from_too_large(void **state)
{
    budget_t budget = {.limit = 8 * MIB};
    account_t first = {.budget = &budget};
    account_t second = {.budget = &budget};
    void *held = account_allocate(&first, 5 * MIB);
    assert_null(account_allocate(&second, 5 * MIB));
    assert_false(second.outgrew_budget);
    assert_null(account_allocate(&first, 5 * MIB));
    assert_true(first.outgrew_budget);
    assert_null(account_allocate(&second, SIZE_MAX));
    assert_true(second.outgrew_budget);
    account_release(&first, held);
    assert_int_equal(budget.used, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blocks_of_every_size_are_usable_and_refunded),
        cmocka_unit_test(crowded_out_is_told_from_too_large),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
