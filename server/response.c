#include "response.h"

#include "access.h"

#include <string.h>
#include <sys/socket.h>
#include <time.h>

enum { EARLY_HEAD_SIZE = 8192 };

void response_add(response_t *response, const char *name, const char *value)
{
    if (!value || !*value)
        return;
    response->headers[response->header_count].name = name;
    response->headers[response->header_count++].value = value;
}

static void add_common_headers(response_t *response, const connection_t *connection)
{
    const service_t *service = connection->service;
    response_add(response, "Content-Type", response->content_type);
    response_add(response, "X-Content-Type-Options", "nosniff");
    response_add(response, "X-Request-Id", connection->exchange.id);
    if (service->draining || connection->exchange.body_pending)
        response_add(response, "Connection", "close");
    if (!*service->config.cors_origins)
        return;
    const char *origin = connection_header(connection, "Origin");
    response_add(response, "Vary", "Origin");
    if (access_allows_origin(&service->config, origin)) {
        response_add(response, "Access-Control-Allow-Origin", origin);
        response_add(response, "Access-Control-Expose-Headers",
                     "Fiducia-Warnings, Fiducia-Input, X-Request-Id, Retry-After");
    }
}

static struct MHD_Response *create(const response_t *response)
{
    if (response->read_stream)
        return MHD_create_response_from_callback(MHD_SIZE_UNKNOWN, CONNECTION_BUFFER_SIZE,
                                                 response->read_stream, response->stream, NULL);
    return MHD_create_response_from_buffer(response->body.length, (void *)response->body.bytes,
                                           response->body_is_temporary ? MHD_RESPMEM_MUST_COPY
                                                                       : MHD_RESPMEM_PERSISTENT);
}

static bool queue(const response_t *response, const connection_t *connection)
{
    struct MHD_Response *created = create(response);
    if (!created)
        return false;
    bool whole = true;
    for (size_t i = 0; whole && i < response->header_count; i++)
        whole = MHD_add_response_header(created, response->headers[i].name,
                                        response->headers[i].value) == MHD_YES;
    whole = whole && MHD_queue_response(connection->http, response->status, created) == MHD_YES;
    MHD_destroy_response(created);
    return whole;
}

/* Told to expect it, the library would send "100 Continue" after our answer, fail, and reset a
 * client that did not wait. It looks for the header only now, in a buffer that it lets us write. */
static void forget_expectation(const connection_t *connection)
{
    char *expectation = (char *)connection_header(connection, "Expect");
    if (expectation && *expectation)
        *expectation = '-';
}

/* The library cannot answer in the middle of an upload, and if it answers before one it closes at
 * once, so that a client that is still sending gets a reset instead. So we write the answer
 * ourselves, and let the library go on reading the body into nothing until the client stops. */
static bool send_early(const response_t *response, const connection_t *connection)
{
    char head[EARLY_HEAD_SIZE];
    char date[32];
    strftime(date, sizeof date, "%a, %d %b %Y %T GMT",
             gmtime_r(&(time_t){time(NULL)}, &(struct tm){0}));
    size_t length = (size_t)snprintf(
        head, sizeof head, "HTTP/1.1 %u %s\r\nDate: %s\r\nContent-Length: %zu\r\n",
        response->status, MHD_get_reason_phrase_for(response->status), date, response->body.length);
    for (size_t i = 0; i < response->header_count && length < sizeof head; i++)
        length += (size_t)snprintf(head + length, sizeof head - length, "%s: %s\r\n",
                                   response->headers[i].name, response->headers[i].value);
    struct iovec parts[] = {
        {head, length}, {"\r\n", 2}, {(void *)response->body.bytes, response->body.length}};
    struct msghdr message = {
        .msg_iov = parts, .msg_iovlen = strcmp(connection->exchange.method, "HEAD") == 0 ? 2 : 3};
    forget_expectation(connection);
    return length < sizeof head && sendmsg(connection->entry.socket, &message, MSG_NOSIGNAL) > 0 &&
           shutdown(connection->entry.socket, SHUT_WR) == 0;
}

void response_send(response_t *response, connection_t *connection)
{
    exchange_t *exchange = &connection->exchange;
    add_common_headers(response, connection);
    exchange->status = response->status;
    exchange->answered_early = exchange->body_pending;
    exchange->broken = !(exchange->body_pending ? send_early : queue)(response, connection);
}
