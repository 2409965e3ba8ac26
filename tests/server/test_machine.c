/* Containers' limits, read from made-up /proc and /sys trees. */
#include "machine.h"
#include "unit.h"

#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static char root[64];

static int make_root(void **state)
{
    snprintf(root, sizeof root, "/tmp/fiducia-root-XXXXXX");
    return mkdtemp(root) ? 0 : -1;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    return remove(path);
}

static int remove_root(void **state)
{
    return nftw(root, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

static void put(const char *name, const char *text)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s%s", root, name);
    for (char *slash = path + strlen(root); (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        mkdir(path, 0700);
    }
    FILE *file = fopen(path, "w");
    fputs(text, file);
    fclose(file);
}

static void the_tightest_ancestor_binds_in_v2(void **state)
{
    put("/proc/self/cgroup", "0::/pod/box\n");
    put("/sys/fs/cgroup/pod/memory.max", "536870912\n");
    put("/sys/fs/cgroup/pod/cpu.max", "max 100000\n");
    put("/sys/fs/cgroup/pod/box/memory.max", "max\n");
    put("/sys/fs/cgroup/pod/box/cpu.max", "50000 100000\n");
    assert_int_equal(machine_measure(root).memory, 536870912);
    assert_int_equal(machine_measure(root).cpus, 1);
}

static void a_v1_container_sees_its_group_as_the_root(void **state)
{
    put("/proc/self/cgroup", "5:memory:/docker/abc\n3:cpu,cpuacct:/docker/abc\n");
    put("/sys/fs/cgroup/memory/memory.limit_in_bytes", "268435456\n");
    put("/sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "100000\n");
    put("/sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000\n");
    assert_int_equal(machine_measure(root).memory, 268435456);
    assert_int_equal(machine_measure(root).cpus, 1);
}

static void no_limit_leaves_the_whole_machine(void **state)
{
    machine_t whole = machine_measure(root);
    put("/proc/self/cgroup", "5:memory:/\n3:cpu:/\n");
    put("/sys/fs/cgroup/memory/memory.limit_in_bytes", "9223372036854771712\n");
    put("/sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n");
    put("/sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n");
    assert_int_equal(machine_measure(root).memory, whole.memory);
    assert_int_equal(machine_measure(root).cpus, whole.cpus);
}

#define ROOTED(test) cmocka_unit_test_setup_teardown(test, make_root, remove_root)

int main(void)
{
    const struct CMUnitTest tests[] = {
        ROOTED(the_tightest_ancestor_binds_in_v2),
        ROOTED(a_v1_container_sees_its_group_as_the_root),
        ROOTED(no_limit_leaves_the_whole_machine),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
