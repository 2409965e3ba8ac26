#include "connection.h"

#include "clock.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <sys/socket.h>

/* Requests younger than this are not worth a system call to see whether their client is there. */
static const double WATCH_AFTER_SECONDS = 0.25;

static connection_t *open_connection(loop_t *loop, struct MHD_Connection *http)
{
    int socket = MHD_get_connection_info(http, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
    connection_t *connection = malloc(sizeof *connection);
    if (!connection) {
        shutdown(socket, SHUT_RDWR);
        return NULL;
    }
    *connection = (connection_t){.loop = loop,
                                 .http = http,
                                 .socket = socket,
                                 .expires = clock_now() + loop->service->settings.timeout};
    TAILQ_INSERT_TAIL(&loop->connections, connection, link);
    loop->service->metrics.connections++;
    return connection;
}

/* The library sees a dead socket, and ends the request and the connection in its usual way. */
static void cut(connection_t *connection)
{
    if (connection->is_cut)
        return;
    connection->is_cut = true;
    connection->loop->service->metrics.connections--;
    shutdown(connection->socket, SHUT_RDWR);
}

void connection_on_change(void *loop, struct MHD_Connection *http, void **context,
                          enum MHD_ConnectionNotificationCode change)
{
    connection_t *connection = *context;
    if (change == MHD_CONNECTION_NOTIFY_STARTED) {
        *context = open_connection(loop, http);
    } else if (connection) {
        if (!connection->is_cut)
            connection->loop->service->metrics.connections--;
        TAILQ_REMOVE(&connection->loop->connections, connection, link);
        free(connection);
    }
}

/* The library misses a hang-up while a connection is paused, or that arrives along with data. */
static bool has_hung_up(const connection_t *connection)
{
    char byte;
    ssize_t peeked = recv(connection->socket, &byte, 1, MSG_PEEK | MSG_DONTWAIT);
    return peeked == 0 || (peeked < 0 && errno != EAGAIN);
}

static void check(connection_t *connection, double now)
{
    const exchange_t *exchange = &connection->exchange;
    bool unanswered = exchange->is_open && !exchange->status;
    bool watched =
        (unanswered || exchange->answered_early) && now > exchange->started + WATCH_AFTER_SECONDS;
    if (watched && has_hung_up(connection)) {
        exchange_forsake(connection);
        cut(connection);
    } else if (now > connection->expires && unanswered) {
        connection->expires = now + GRACE_SECONDS;
        exchange_expire(connection);
    } else if (now > connection->expires) {
        cut(connection);
    }
}

void connections_check(loop_t *loop, double now)
{
    connection_t *connection;
    TAILQ_FOREACH(connection, &loop->connections, link)
    if (!connection->is_cut)
        check(connection, now);
}

bool connections_make_room(loop_t *loop)
{
    if (loop->service->metrics.connections < loop->service->settings.max_connections)
        return true;
    connection_t *connection;
    TAILQ_FOREACH(connection, &loop->connections, link)
    if (!connection->is_cut && !connection->exchange.is_open) {
        cut(connection);
        return true;
    }
    return false;
}

void connections_hurry(loop_t *loop)
{
    double soon = clock_now() + GRACE_SECONDS;
    connection_t *connection;
    TAILQ_FOREACH(connection, &loop->connections, link)
    if (!connection->exchange.is_open || connection->exchange.answered_early)
        connection->expires = fmin(connection->expires, soon);
}
