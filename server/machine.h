/* What this process may really use, which in a container is less than the host has. */
#ifndef MACHINE_H
#define MACHINE_H

#include <stddef.h>

typedef struct {
    size_t cpus;
    size_t memory;
} machine_t;

/* `root` goes before /proc and /sys: "" for the running system. */
machine_t machine_measure(const char *root);

/* Raises the limit on open files as far as allowed, and returns it. */
size_t machine_claim_files(void);

#endif
