/* A connection and its request in progress. Only its loop's thread touches them. */
#ifndef CONNECTION_H
#define CONNECTION_H

#include "service.h"

#include <microhttpd.h>

enum { REQUEST_ID_SIZE = 129 };

/* The time given to a last word: a refusal after the deadline, or a request during shutdown. */
#define GRACE_SECONDS 1.0

/* What the connections of one loop share. */
typedef struct {
    service_t *service;
    mailbox_t mailbox;
    LIST_HEAD(, connection) connections;
    size_t computations; /* alive; a worker's report may outlast its connection */
    uint64_t next_request_id;
    bool draining;
} loop_state_t;

typedef struct {
    bool is_open;
    double started;
    const char *method; /* one of our own strings, never the caller's */
    const char *path;
    route_t route;
    char id[REQUEST_ID_SIZE];
    size_t declared_length; /* 0 if there is no body, or it comes in chunks */
    size_t received;
    bool body_pending;
    struct computation *computation; /* of an analysis, until it is refused or ends */
    unsigned status;                 /* 0 until there is an answer */
    const char *code;                /* of a refusal by the server */
    size_t rows;
    bool expired;
    bool answered_early; /* while the body was still coming */
    bool broken;         /* no answer can be sent, so the connection must close */
} exchange_t;

typedef struct connection {
    service_t *service;
    loop_state_t *loop;
    struct MHD_Connection *http;
    roster_entry_t entry;
    double expires;
    bool is_paused;
    exchange_t exchange;
    LIST_ENTRY(connection) link;
} connection_t;

/* libmicrohttpd's notice that a connection has opened or closed. `loop` is a loop_state_t. */
void connection_on_change(void *loop, struct MHD_Connection *http, void **context,
                          enum MHD_ConnectionNotificationCode change);

/* NULL if the request has no such header. */
const char *connection_header(const connection_t *connection, const char *name);

/* Only inside a callback of the library, which repeats that callback after connection_resume. */
void connection_pause(connection_t *connection);
void connection_resume(connection_t *connection);

/* The library misses a hang-up while a connection is paused, or that arrives along with data. */
bool connection_has_hung_up(const connection_t *connection);

#endif
