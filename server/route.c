#include "route.h"

#include <string.h>

static const char *const NAMES[ROUTE_COUNT] = {
    [ROUTE_FIT] = "/v1/fit",
    [ROUTE_LFDR] = "/v1/lfdr",
    [ROUTE_INTERVALS] = "/v1/intervals",
    [ROUTE_LIVEZ] = "/livez",
    [ROUTE_READYZ] = "/readyz",
    [ROUTE_METRICS] = "/metrics",
    [ROUTE_VERSION] = "/version",
    [ROUTE_SPEC] = "/openapi.yaml",
    [ROUTE_PAGE] = "/",
    [ROUTE_UNKNOWN] = "other",
};

route_t route_find(const char *path)
{
    for (route_t route = 0; route < ROUTE_PAGE; route++)
        if (strcmp(path, NAMES[route]) == 0)
            return route;
    return api_document_find(path) ? ROUTE_PAGE : ROUTE_UNKNOWN;
}

const char *route_name(route_t route)
{
    return NAMES[route];
}

bool route_is_analysis(route_t route)
{
    return route < ROUTE_LIVEZ;
}

bool route_takes(route_t route, const char *method)
{
    if (route_is_analysis(route))
        return strcmp(method, "POST") == 0;
    return strcmp(method, "GET") == 0 || strcmp(method, "HEAD") == 0;
}

const char *route_methods(route_t route)
{
    return route_is_analysis(route) ? "POST, OPTIONS" : "GET, HEAD, OPTIONS";
}
