/* What sets the three routes apart: their default fields, and the options that they pass over. */
#ifndef REQUEST_ROUTES_H
#define REQUEST_ROUTES_H

#include "request/options.h"

/* Completes settings->core, once all options are read. */
void route_settle(api_route_t route, bool has_vectors, settings_t *settings);

#endif
