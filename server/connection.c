#include "connection.h"

#include "clock.h"

#include <poll.h>
#include <stdlib.h>
#include <sys/socket.h>

static connection_t *open_connection(loop_state_t *loop, struct MHD_Connection *http)
{
    int socket = MHD_get_connection_info(http, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
    connection_t *connection = malloc(sizeof *connection);
    if (!connection) {
        shutdown(socket, SHUT_RDWR);
        return NULL;
    }
    *connection = (connection_t){.service = loop->service,
                                 .loop = loop,
                                 .http = http,
                                 .expires = clock_now() + loop->service->config.timeout};
    LIST_INSERT_HEAD(&loop->connections, connection, link);
    roster_add(&loop->service->roster, &connection->entry, socket);
    return connection;
}

void connection_on_change(void *loop, struct MHD_Connection *http, void **context,
                          enum MHD_ConnectionNotificationCode change)
{
    connection_t *connection = *context;
    if (change == MHD_CONNECTION_NOTIFY_STARTED) {
        *context = open_connection(loop, http);
    } else if (connection) {
        roster_cut(&connection->service->roster, &connection->entry);
        LIST_REMOVE(connection, link);
        free(connection);
    }
}

const char *connection_header(const connection_t *connection, const char *name)
{
    return MHD_lookup_connection_value(connection->http, MHD_HEADER_KIND, name);
}

void connection_pause(connection_t *connection)
{
    connection->is_paused = true;
    MHD_suspend_connection(connection->http);
}

void connection_resume(connection_t *connection)
{
    if (connection->is_paused)
        MHD_resume_connection(connection->http);
    connection->is_paused = false;
}

bool connection_has_hung_up(const connection_t *connection)
{
    return poll(&(struct pollfd){.fd = connection->entry.socket, .events = POLLRDHUP}, 1, 0) > 0;
}
