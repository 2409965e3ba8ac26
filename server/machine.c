#include "machine.h"

#include <limits.h>
#include <math.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

typedef struct {
    double cpus, memory;
} allowance_t;

/* The number in a file's first or second word. NaN, which fmin passes over, stands for no limit:
 * an absent file, "max" or -1. */
static double read_limit(const char *folder, const char *name, int word)
{
    char path[2 * PATH_MAX];
    char words[2][32] = {"", ""};
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "re");
    if (!file)
        return NAN;
    int found = fscanf(file, "%31s %31s", words[0], words[1]);
    fclose(file);
    double limit = strtod(words[word], NULL);
    return found > word && limit > 0 ? limit : NAN;
}

/* Each limit has one name in cgroup v2 and another in v1. */
static void apply_cgroup(allowance_t *allowance, const char *folder)
{
    double cpus = fmin(read_limit(folder, "cpu.max", 0) / read_limit(folder, "cpu.max", 1),
                       read_limit(folder, "cpu.cfs_quota_us", 0) /
                           read_limit(folder, "cpu.cfs_period_us", 0));
    double memory =
        fmin(read_limit(folder, "memory.max", 0), read_limit(folder, "memory.limit_in_bytes", 0));
    allowance->cpus = fmin(allowance->cpus, cpus);
    allowance->memory = fmin(allowance->memory, memory);
}

/* `line` is "number:controllers:/path". The limits of every ancestor bind too. */
static void apply_hierarchy(allowance_t *allowance, const char *root, char *line)
{
    strsep(&line, ":");
    const char *controllers = strsep(&line, ":");
    char *path = strsep(&line, "\n");
    while (path) {
        char folder[PATH_MAX];
        snprintf(folder, sizeof folder, "%s/sys/fs/cgroup/%s%s", root, controllers, path);
        apply_cgroup(allowance, folder);
        char *slash = strrchr(path, '/');
        if (!slash)
            return;
        *slash = '\0';
    }
}

static void apply_cgroups(allowance_t *allowance, const char *root)
{
    char text[PATH_MAX];
    snprintf(text, sizeof text, "%s/proc/self/cgroup", root);
    FILE *file = fopen(text, "re");
    if (!file)
        return;
    while (fgets(text, sizeof text, file))
        apply_hierarchy(allowance, root, text);
    fclose(file);
}

machine_t machine_measure(const char *root)
{
    allowance_t allowance = {
        .cpus = (double)sysconf(_SC_NPROCESSORS_ONLN),
        .memory = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE),
    };
    cpu_set_t affinity;
    if (sched_getaffinity(0, sizeof affinity, &affinity) == 0)
        allowance.cpus = CPU_COUNT(&affinity);
    struct rlimit data;
    if (getrlimit(RLIMIT_DATA, &data) == 0)
        allowance.memory = fmin(allowance.memory, (double)data.rlim_cur);
    apply_cgroups(&allowance, root);
    return (machine_t){.cpus = (size_t)ceil(allowance.cpus), .memory = (size_t)allowance.memory};
}

size_t machine_claim_files(void)
{
    struct rlimit files = {0};
    getrlimit(RLIMIT_NOFILE, &files);
    struct rlimit raised = {files.rlim_max, files.rlim_max};
    return setrlimit(RLIMIT_NOFILE, &raised) == 0 ? raised.rlim_cur : files.rlim_cur;
}
