/* A loop's connections: how many there may be, and how long each may take. */
#ifndef CONNECTION_H
#define CONNECTION_H

#include "exchange.h"

/* libmicrohttpd's notice that a connection has opened or closed. */
void connection_on_change(void *loop, struct MHD_Connection *http, void **context,
                          enum MHD_ConnectionNotificationCode change);

/* Enforces deadlines, and cancels the work of clients that have left. */
void connections_check(loop_t *loop, double now);

/* At the limit, closes the connection that has idled longest. False if none is idle. */
bool connections_make_room(loop_t *loop);

/* Leaves idle connections just long enough for a request that is already on its way. */
void connections_hurry(loop_t *loop);

#endif
