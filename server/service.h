/* What every thread shares, from start to exit. */
#ifndef SERVICE_H
#define SERVICE_H

#include "budget.h"
#include "config.h"
#include "lanes.h"
#include "log.h"
#include "metrics.h"
#include "roster.h"

typedef struct {
    config_t config;
    lane_t lanes[LANE_COUNT];
    roster_t roster;
    log_t *log;
    atomic_bool draining;  /* since the first signal */
    atomic_bool giving_up; /* since the second */
    metrics_t metrics;
    budget_t budget;
} service_t;

#endif
