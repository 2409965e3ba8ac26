/* The routes. Logs and metrics name these and never a caller's own path. */
#ifndef ROUTE_H
#define ROUTE_H

#include <api.h>

typedef enum {
    ROUTE_FIT = API_ROUTE_FIT,
    ROUTE_LFDR = API_ROUTE_LFDR,
    ROUTE_INTERVALS = API_ROUTE_INTERVALS,
    ROUTE_LIVEZ = API_ROUTE_COUNT,
    ROUTE_READYZ,
    ROUTE_METRICS,
    ROUTE_VERSION,
    ROUTE_SPEC,
    ROUTE_PAGE, /* with its files */
    ROUTE_UNKNOWN,
    ROUTE_COUNT
} route_t;

route_t route_find(const char *path);
const char *route_name(route_t route);
bool route_is_analysis(route_t route);
bool route_takes(route_t route, const char *method);

/* For the Allow header. */
const char *route_methods(route_t route);

#endif
