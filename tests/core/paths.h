/* Requests that between them take every method, family, form and summary. */
#ifndef TEST_PATHS_H
#define TEST_PATHS_H

#include "results.h"

size_t path_count(void);

/* Names the case. `groups` is 0 for one table; a path that allows no groups ignores it. */
job_t job_on_path(size_t path, size_t rows, size_t groups);

/* Of this thread, so that other work on the machine does not count. */
double cpu_seconds(void);

#endif
