/* Counts of what the service has done, and their Prometheus text. Any thread may use them. */
#ifndef METRICS_H
#define METRICS_H

#include "route.h"

#include <stdatomic.h>
#include <stdio.h>

enum { METRICS_STATUSES = 600, METRICS_BUCKETS = 16 };

typedef struct {
    atomic_size_t by_status[METRICS_STATUSES];
    atomic_size_t by_duration[METRICS_BUCKETS];
    atomic_size_t microseconds, rows;
} route_metrics_t;

typedef struct {
    route_metrics_t routes[ROUTE_COUNT];
    atomic_size_t in_flight;
} metrics_t;

/* Figures that other parts of the service keep. */
typedef struct {
    size_t connections, queue_depth, memory_used, memory_limit, threads, log_lines_dropped;
} readings_t;

void metrics_count(metrics_t *metrics, route_t route, unsigned status, double seconds, size_t rows);
void metrics_write(const metrics_t *metrics, const readings_t *readings, FILE *out);

#endif
