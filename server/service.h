/* What every thread shares, from start to exit. */
#ifndef SERVICE_H
#define SERVICE_H

#include "budget.h"
#include "log.h"
#include "metrics.h"
#include "pool.h"
#include "settings.h"

typedef struct {
    settings_t settings;
    pool_t *pool;
    log_t *log;
    atomic_bool draining;
    metrics_t metrics;
    budget_t budget;
} service_t;

/* Serves until SIGTERM or SIGINT, and lets work in flight finish. False if it could not start. */
bool service_run(const settings_t *settings);

#endif
