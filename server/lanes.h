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

/* `lanes` start zeroed. False if the threads cannot be started; lanes_stop is needed either way. */
bool lanes_start(lane_t lanes[LANE_COUNT], size_t cores);
void lanes_stop(lane_t lanes[LANE_COUNT]);

/* `cost` is in CPU seconds. */
const lane_t *lanes_find(const lane_t lanes[LANE_COUNT], double cost);

size_t lanes_waiting(const lane_t lanes[LANE_COUNT]);

#endif
