#include "exchange.h"

#include "clock.h"
#include "computation.h"
#include "dispatch.h"
#include "framing.h"
#include "refusal.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* As nginx logs a request whose client left before the answer. */
enum { STATUS_CLIENT_LEFT = 499 };

/* Requests younger than this are not worth a system call to see whether their client is there. */
static const double WATCH_AFTER_SECONDS = 0.25;

static const char *known_method(const char *method)
{
    static const char *const known[] = {"POST", "GET", "HEAD", "OPTIONS", "PUT", "PATCH", "DELETE"};
    for (size_t i = 0; i < sizeof known / sizeof *known; i++)
        if (strcmp(method, known[i]) == 0)
            return known[i];
    return "other";
}

/* Whether an id can stand as it is in a header and in a JSON string. */
static bool is_plain_id(const char *id)
{
    size_t length = 0;
    while (id[length] >= ' ' && id[length] <= '~' && id[length] != '"' && id[length] != '\\')
        length++;
    return !id[length] && length > 0 && length < REQUEST_ID_SIZE;
}

static void choose_id(connection_t *connection)
{
    const char *given = connection_header(connection, "X-Request-Id");
    char *id = connection->exchange.id;
    if (given && is_plain_id(given))
        memcpy(id, given, strlen(given) + 1);
    else
        snprintf(id, REQUEST_ID_SIZE, "%016" PRIx64, connection->loop->next_request_id++);
}

/* A target may be a whole URL, as a proxy would be sent (RFC 9112, 3.2.2). */
static const char *path_of(const char *target)
{
    if (strncasecmp(target, "http://", strlen("http://")) != 0 &&
        strncasecmp(target, "https://", strlen("https://")) != 0)
        return target;
    const char *path = strchr(strchr(target, '/') + 2, '/');
    return path ? path : "/";
}

static void begin(connection_t *connection, const char *path, const char *method,
                  const char *version)
{
    exchange_t *exchange = &connection->exchange;
    const char *length = connection_header(connection, "Content-Length");
    *exchange = (exchange_t){
        .is_open = true,
        .started = clock_now(),
        .method = known_method(method),
        .path = path,
        .route = route_find(path),
        .declared_length = length ? strtoull(length, NULL, 10) : 0,
    };
    framing_t framing = framing_judge(connection->http, method, version);
    exchange->body_pending = framing != FRAMING_CLEAR || exchange->declared_length > 0 ||
                             connection_header(connection, "Transfer-Encoding");
    connection->expires = exchange->started + connection->service->config.timeout;
    roster_set_idle(&connection->service->roster, &connection->entry, false);
    choose_id(connection);
    /* An answer before the library's last callback closes the connection, which is worth it only
     * to spare the client an upload, or when what follows cannot be trusted. */
    if (framing != FRAMING_CLEAR)
        refusal_send(connection,
                     framing == FRAMING_BAD_HEADER ? REFUSAL_BAD_HEADER : REFUSAL_UNCLEAR_LENGTH);
    else if (exchange->body_pending)
        dispatch_admit(connection);
}

/* Returns how much it took. A body that no computation wants is thrown away. */
static size_t receive(connection_t *connection, api_text_t data)
{
    exchange_t *exchange = &connection->exchange;
    if (!exchange->status &&
        exchange->received + data.length > connection->service->config.max_body)
        refusal_send(connection, REFUSAL_BODY_TOO_LARGE);
    size_t taken = data.length;
    if (!exchange->status && exchange->computation)
        taken = computation_receive(exchange->computation, data);
    exchange->received += taken;
    return taken;
}

static void refuse_for_time(connection_t *connection, refusal_t refusal)
{
    refusal_send(connection, connection->service->giving_up ? REFUSAL_STOPPING : refusal);
}

static void conclude(connection_t *connection)
{
    exchange_t *exchange = &connection->exchange;
    exchange->body_pending = false;
    if (exchange->expired)
        refuse_for_time(connection, REFUSAL_DEADLINE);
    else if (!exchange->computation)
        dispatch_admit(connection);
    if (exchange->status)
        return;
    if (exchange->computation)
        computation_conclude(exchange->computation);
    else
        dispatch_answer(connection);
}

enum MHD_Result exchange_on_request(void *unused, struct MHD_Connection *http, const char *target,
                                    const char *method, const char *version, const char *data,
                                    size_t *size, void **context)
{
    (void)unused;
    connection_t *connection = *context;
    if (!connection) {
        connection =
            MHD_get_connection_info(http, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
        if (!connection)
            return MHD_NO;
        *context = connection;
        begin(connection, path_of(target), method, version);
    } else if (connection->exchange.broken || (connection->exchange.answered_early && *size == 0)) {
        return MHD_NO;
    } else if (*size > 0) {
        *size -= receive(connection, (api_text_t){data, *size});
    } else {
        conclude(connection);
    }
    /* The rest of the body may be long in coming, and needs no memory. */
    if (connection->exchange.answered_early)
        computation_drop(connection);
    return connection->exchange.broken ? MHD_NO : MHD_YES;
}

static void record(service_t *service, const exchange_t *exchange, double seconds, bool complete)
{
    unsigned status = exchange->status ? exchange->status : STATUS_CLIENT_LEFT;
    metrics_count(&service->metrics, exchange->route, status, seconds, exchange->rows);
    log_event(service->log, "request",
              "\"request_id\":\"%s\",\"method\":\"%s\",\"route\":\"%s\",\"status\":%u,"
              "\"duration_us\":%zu,\"bytes_in\":%zu,\"rows\":%zu,\"complete\":%s%s%s%s",
              exchange->id, exchange->method, route_name(exchange->route), status,
              (size_t)(1e6 * seconds), exchange->received, exchange->rows,
              complete ? "true" : "false", exchange->code ? ",\"code\":\"" : "",
              exchange->code ? exchange->code : "", exchange->code ? "\"" : "");
}

/* The library answers a malformed chunk itself, with 400, and tells us only that the request ended
 * in a way that a client's leaving does not explain. */
static bool had_bad_chunk(const exchange_t *exchange, enum MHD_RequestTerminationCode reason)
{
    return !exchange->status && !exchange->broken && exchange->body_pending &&
           exchange->declared_length == 0 &&
           (reason == MHD_REQUEST_TERMINATED_COMPLETED_OK ||
            reason == MHD_REQUEST_TERMINATED_WITH_ERROR);
}

void exchange_on_end(void *unused, struct MHD_Connection *http, void **context,
                     enum MHD_RequestTerminationCode reason)
{
    (void)unused, (void)http;
    connection_t *connection = *context;
    if (!connection)
        return;
    exchange_t *exchange = &connection->exchange;
    service_t *service = connection->service;
    double now = clock_now();
    computation_drop(connection);
    roster_set_idle(&service->roster, &connection->entry, true);
    if (had_bad_chunk(exchange, reason))
        exchange->status = MHD_HTTP_BAD_REQUEST;
    record(service, exchange, now - exchange->started,
           exchange->answered_early || reason == MHD_REQUEST_TERMINATED_COMPLETED_OK);
    *exchange = (exchange_t){.is_open = false};
    connection->expires =
        now + (connection->loop->draining ? GRACE_SECONDS : service->config.timeout);
}

static void expire(connection_t *connection, double now)
{
    connection->expires = now + GRACE_SECONDS;
    connection->exchange.expired = true;
    /* A paused upload is waiting for us, not we for it. */
    if (connection->exchange.body_pending)
        refuse_for_time(connection, connection->is_paused ? REFUSAL_DEADLINE : REFUSAL_SLOW_UPLOAD);
    computation_drop(connection);
    connection_resume(connection);
}

void exchange_watch(connection_t *connection, double now)
{
    exchange_t *exchange = &connection->exchange;
    bool unanswered = exchange->is_open && !exchange->status;
    bool is_late =
        now > connection->expires || (connection->service->giving_up && !exchange->expired);
    bool has_left = (unanswered || exchange->answered_early) &&
                    now > exchange->started + WATCH_AFTER_SECONDS &&
                    connection_has_hung_up(connection);
    if (is_late && unanswered && !has_left && !exchange->expired) {
        expire(connection, now);
    } else if (is_late || has_left) {
        exchange->broken = true;
        roster_cut(&connection->service->roster, &connection->entry);
        if (connection->is_paused) { /* Otherwise the library ends the request at once. */
            computation_drop(connection);
            connection_resume(connection);
        }
    }
}
