#include "exchange.h"

#include "call.h"
#include "clock.h"
#include "dispatch.h"
#include "refusal.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* As nginx logs a request whose client left before the answer. */
enum { STATUS_CLIENT_LEFT = 499 };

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
    const char *given = exchange_header(connection, "X-Request-Id");
    char *id = connection->exchange.id;
    if (given && is_plain_id(given))
        memcpy(id, given, strlen(given) + 1);
    else
        snprintf(id, REQUEST_ID_SIZE, "%016" PRIx64, connection->loop->next_request_id++);
}

static void begin(connection_t *connection, const char *path, const char *method)
{
    exchange_t *exchange = &connection->exchange;
    const char *length = exchange_header(connection, "Content-Length");
    *exchange = (exchange_t){
        .is_open = true,
        .started = clock_now(),
        .method = known_method(method),
        .route = route_find(path),
        .declared_length = length ? strtoull(length, NULL, 10) : 0,
    };
    exchange->body_pending =
        exchange->declared_length > 0 || exchange_header(connection, "Transfer-Encoding");
    connection->expires = exchange->started + connection->loop->service->settings.timeout;
    choose_id(connection);
    /* An answer before the library's last callback closes the connection, which is worth it only
     * to spare the client an upload. */
    if (exchange->body_pending)
        dispatch_admit(connection, path);
}

/* Returns how much it took. A body that no call wants is thrown away. */
static size_t receive(connection_t *connection, api_text_t data)
{
    exchange_t *exchange = &connection->exchange;
    if (!exchange->status &&
        exchange->received + data.length > connection->loop->service->settings.max_body)
        exchange_refuse(connection, REFUSAL_BODY_TOO_LARGE);
    size_t taken = data.length;
    if (!exchange->status && exchange->call)
        taken = call_receive(exchange->call, data);
    exchange->received += taken;
    return taken;
}

static void conclude(connection_t *connection, const char *path)
{
    exchange_t *exchange = &connection->exchange;
    exchange->body_pending = false;
    if (exchange->expired)
        exchange_refuse(connection, REFUSAL_DEADLINE);
    else if (!exchange->call)
        dispatch_admit(connection, path);
    if (exchange->status)
        return;
    if (exchange->call)
        call_conclude(exchange->call);
    else
        dispatch_answer(connection, path);
}

void exchange_drop_call(connection_t *connection)
{
    exchange_t *exchange = &connection->exchange;
    if (exchange->call)
        call_abandon(exchange->call);
    exchange->call = NULL;
}

enum MHD_Result exchange_on_request(void *unused, struct MHD_Connection *http, const char *path,
                                    const char *method, const char *version, const char *data,
                                    size_t *size, void **context)
{
    (void)unused, (void)version;
    connection_t *connection = *context;
    if (!connection) {
        connection =
            MHD_get_connection_info(http, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
        if (!connection)
            return MHD_NO;
        *context = connection;
        begin(connection, path, method);
    } else if (connection->exchange.broken || (connection->exchange.answered_early && *size == 0)) {
        return MHD_NO;
    } else if (*size > 0) {
        *size -= receive(connection, (api_text_t){data, *size});
    } else {
        conclude(connection, path);
    }
    if (connection->exchange.answered_early)
        exchange_drop_call(connection);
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

void exchange_on_end(void *unused, struct MHD_Connection *http, void **context,
                     enum MHD_RequestTerminationCode reason)
{
    (void)unused, (void)http;
    connection_t *connection = *context;
    if (!connection)
        return;
    exchange_t *exchange = &connection->exchange;
    loop_t *loop = connection->loop;
    double now = clock_now();
    exchange_drop_call(connection);
    record(loop->service, exchange, now - exchange->started,
           exchange->answered_early || reason == MHD_REQUEST_TERMINATED_COMPLETED_OK);
    *exchange = (exchange_t){.is_open = false};
    connection->expires = now + (loop->draining ? GRACE_SECONDS : loop->service->settings.timeout);
    TAILQ_REMOVE(&loop->connections, connection, link);
    TAILQ_INSERT_TAIL(&loop->connections, connection, link);
}

void exchange_expire(connection_t *connection)
{
    connection->exchange.expired = true;
    /* A paused upload is waiting for us, not we for it. */
    if (connection->exchange.body_pending)
        exchange_refuse(connection, connection->is_paused ? REFUSAL_DEADLINE : REFUSAL_SLOW_UPLOAD);
    exchange_drop_call(connection);
    exchange_resume(connection);
}

void exchange_forsake(connection_t *connection)
{
    connection->exchange.broken = true;
    exchange_drop_call(connection);
    exchange_resume(connection);
}
