/* A host that counts memory, can fail one allocation, and runs tasks last to first. */
#ifndef TESTS_API_HOST_H
#define TESTS_API_HOST_H

#include <fiducia.h>

typedef struct {
    fid_host_t host;
    size_t allocations, in_use, peak;
    size_t fail_at;   /* the allocation to fail, from 1; 0 for none */
    size_t cancel_at; /* the first question to answer with yes, from 1; 0 for none */
    size_t questions;
} test_host_t;

void test_host_init(test_host_t *host, bool has_threads);

#endif
