/* Work is sorted by cost into lanes, each a pool with a worker for every core. A job so waits only
 * behind jobs of about its own size, and the kernel shares the cores among the lanes. */
#ifndef LANES_H
#define LANES_H

#include "pool.h"

enum { LANE_COUNT = 5 };

typedef struct {
    pool_t *pool;
    double max_cost;
} lane_t;

typedef struct {
    lane_t by_cost[LANE_COUNT];
} lanes_t;

/* False if the threads cannot be started. lanes_stop is needed either way. */
bool lanes_start(lanes_t *lanes, size_t cores);
void lanes_stop(lanes_t *lanes);

/* `cost` is in CPU seconds. */
const lane_t *lanes_find(const lanes_t *lanes, double cost);

size_t lanes_waiting(const lanes_t *lanes);

#endif
