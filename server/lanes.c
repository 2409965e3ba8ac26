#include "lanes.h"

#include <math.h>

/* Each 3 of niceness halves a thread's share, so the event loops keep theirs on a full machine. */
static const struct {
    double max_cost;
    int niceness;
} PLAN[LANE_COUNT] = {{0.005, 0}, {0.05, 3}, {0.5, 6}, {5, 6}, {INFINITY, 6}};

bool lanes_start(lanes_t *lanes, size_t cores)
{
    *lanes = (lanes_t){0};
    for (size_t i = 0; i < LANE_COUNT; i++) {
        lanes->by_cost[i] = (lane_t){pool_start(cores, PLAN[i].niceness), PLAN[i].max_cost};
        if (!lanes->by_cost[i].pool)
            return false;
    }
    return true;
}

void lanes_stop(lanes_t *lanes)
{
    for (size_t i = 0; i < LANE_COUNT && lanes->by_cost[i].pool; i++)
        pool_stop(lanes->by_cost[i].pool);
}

const lane_t *lanes_find(const lanes_t *lanes, double cost)
{
    const lane_t *lane = lanes->by_cost;
    while (cost > lane->max_cost)
        lane++;
    return lane;
}

size_t lanes_waiting(const lanes_t *lanes)
{
    size_t waiting = 0;
    for (size_t i = 0; i < LANE_COUNT; i++)
        waiting += pool_waiting(lanes->by_cost[i].pool);
    return waiting;
}
