#include "lanes.h"

#include <math.h>

/* Each 3 of niceness halves a thread's share, so the event loops keep theirs on a full machine. */
static const struct {
    double max_cost;
    int niceness;
} PLAN[LANE_COUNT] = {{0.005, 0}, {0.05, 3}, {0.5, 6}, {5, 6}, {INFINITY, 6}};

bool lanes_start(lane_t lanes[LANE_COUNT], size_t cores)
{
    for (size_t i = 0; i < LANE_COUNT; i++) {
        lanes[i] = (lane_t){pool_start(cores, PLAN[i].niceness), PLAN[i].max_cost};
        if (!lanes[i].pool)
            return false;
    }
    return true;
}

void lanes_stop(lane_t lanes[LANE_COUNT])
{
    for (size_t i = 0; i < LANE_COUNT && lanes[i].pool; i++)
        pool_stop(lanes[i].pool);
}

const lane_t *lanes_find(const lane_t lanes[LANE_COUNT], double cost)
{
    const lane_t *lane = lanes;
    while (cost > lane->max_cost)
        lane++;
    return lane;
}

size_t lanes_waiting(const lane_t lanes[LANE_COUNT])
{
    size_t waiting = 0;
    for (size_t i = 0; i < LANE_COUNT; i++)
        waiting += pool_waiting(lanes[i].pool);
    return waiting;
}
