#include "dispatch.h"

#include "access.h"
#include "computation.h"
#include "refusal.h"
#include "response.h"

#include <string.h>

enum { METRICS_TEXT_SIZE = 48 << 10 };

#define PAGE_POLICY                                                                                \
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "                    \
    "connect-src 'self'; worker-src 'self'; base-uri 'none'; form-action 'none'; "                 \
    "frame-ancestors 'none'"

static bool is_preflight(const exchange_t *exchange)
{
    return strcmp(exchange->method, "OPTIONS") == 0;
}

static refusal_t find_objection(const connection_t *connection)
{
    const exchange_t *exchange = &connection->exchange;
    const config_t *config = &connection->service->config;
    if (is_preflight(exchange)) /* Browsers send it without the token. */
        return REFUSAL_NONE;
    if (!access_is_granted(config, exchange->path, connection_header(connection, "Authorization")))
        return REFUSAL_UNAUTHORIZED;
    if (exchange->route == ROUTE_UNKNOWN)
        return REFUSAL_NOT_FOUND;
    if (!route_takes(exchange->route, exchange->method))
        return REFUSAL_WRONG_METHOD;
    return exchange->declared_length > config->max_body ? REFUSAL_BODY_TOO_LARGE : REFUSAL_NONE;
}

void dispatch_admit(connection_t *connection)
{
    const exchange_t *exchange = &connection->exchange;
    refusal_t objection = find_objection(connection);
    if (objection)
        refusal_send(connection, objection);
    else if (route_is_analysis(exchange->route) && !is_preflight(exchange))
        computation_open(connection);
}

static void answer_preflight(connection_t *connection)
{
    const char *methods = route_methods(connection->exchange.route);
    response_t response = {.status = MHD_HTTP_NO_CONTENT};
    response_add(&response, "Allow", methods);
    if (access_allows_origin(&connection->service->config,
                             connection_header(connection, "Origin"))) {
        response_add(&response, "Access-Control-Allow-Methods", methods);
        response_add(&response, "Access-Control-Allow-Headers",
                     "Accept, Authorization, Content-Encoding, Content-Type, X-Request-Id");
        response_add(&response, "Access-Control-Max-Age", "7200");
    }
    response_send(&response, connection);
}

static void answer_probe(connection_t *connection)
{
    static const char ok[] = "{\"status\":\"ok\"}\n";
    response_t response = {
        .status = MHD_HTTP_OK, .content_type = "application/json", .body = {ok, strlen(ok)}};
    if (connection->exchange.route == ROUTE_READYZ && connection->service->draining)
        refusal_send(connection, REFUSAL_STOPPING);
    else
        response_send(&response, connection);
}

static void answer_metrics(connection_t *connection)
{
    service_t *service = connection->service;
    readings_t readings = {.queue_depth = lanes_waiting(service->lanes),
                           .connections = service->roster.count,
                           .memory_used = service->budget.used,
                           .memory_limit = service->budget.limit,
                           .threads = service->config.threads,
                           .log_lines_dropped = log_dropped(service->log)};
    char text[METRICS_TEXT_SIZE];
    FILE *out = fmemopen(text, sizeof text, "w");
    if (!out) {
        refusal_send(connection, REFUSAL_MEMORY_BUSY);
        return;
    }
    metrics_write(&service->metrics, &readings, out);
    fclose(out);
    response_t response = {.status = MHD_HTTP_OK,
                           .content_type = "text/plain; version=0.0.4; charset=utf-8",
                           .body = {text, strlen(text)},
                           .body_is_temporary = true};
    response_send(&response, connection);
}

static void answer_document(connection_t *connection, const api_document_t *document)
{
    response_t response = {
        .status = MHD_HTTP_OK, .content_type = document->content_type, .body = document->body};
    response_add(&response, "Content-Security-Policy", PAGE_POLICY);
    response_add(&response, "Referrer-Policy", "no-referrer");
    response_add(&response, "Cache-Control", "no-cache");
    response_send(&response, connection);
}

void dispatch_answer(connection_t *connection)
{
    route_t route = connection->exchange.route;
    const api_document_t *document = api_document_find(connection->exchange.path);
    if (is_preflight(&connection->exchange))
        answer_preflight(connection);
    else if (route == ROUTE_LIVEZ || route == ROUTE_READYZ)
        answer_probe(connection);
    else if (route == ROUTE_METRICS)
        answer_metrics(connection);
    else if (document)
        answer_document(connection, document);
    else
        refusal_send(connection, REFUSAL_NOT_FOUND);
}
