/* One request and its reply, from the headers to the log line. */
#ifndef EXCHANGE_H
#define EXCHANGE_H

#include "loop.h"

#include <microhttpd.h>

enum { REQUEST_ID_SIZE = 129 };

/* The time given to a last word: a refusal after the deadline, or a request during shutdown. */
#define GRACE_SECONDS 1.0

typedef struct {
    bool is_open;
    double started;
    const char *method; /* one of our own strings, never the caller's */
    route_t route;
    char id[REQUEST_ID_SIZE];
    size_t declared_length; /* 0 if there is no body, or it comes in chunks */
    size_t received;
    bool body_pending;
    struct call *call; /* of an analysis, until it is refused or ends */
    unsigned status;   /* 0 until there is an answer */
    const char *code;  /* of a refusal by the server */
    size_t rows;
    bool expired;
    bool answered_early; /* while the body was still coming */
    bool broken;         /* no answer can be sent, so the connection must close */
} exchange_t;

typedef struct connection {
    loop_t *loop;
    struct MHD_Connection *http;
    int socket;
    double expires;
    bool is_paused, is_cut;
    exchange_t exchange;
    TAILQ_ENTRY(connection) link;
} connection_t;

/* libmicrohttpd calls this for the headers, for each stretch of the body, and then with no data
 * until there is an answer. */
enum MHD_Result exchange_on_request(void *unused, struct MHD_Connection *http, const char *path,
                                    const char *method, const char *version, const char *data,
                                    size_t *size, void **context);
void exchange_on_end(void *unused, struct MHD_Connection *http, void **context,
                     enum MHD_RequestTerminationCode reason);

/* The deadline has passed with no answer. */
void exchange_expire(connection_t *connection);

/* The client has left before its answer. */
void exchange_forsake(connection_t *connection);

/* Lets go of the call: at the end, or after an early answer, when the rest of the body may be long
 * in coming and needs no memory. */
void exchange_drop_call(connection_t *connection);

/* NULL if the request has no such header. */
static inline const char *exchange_header(const connection_t *connection, const char *name)
{
    return MHD_lookup_connection_value(connection->http, MHD_HEADER_KIND, name);
}

/* Only inside a callback of the library, which repeats that callback after exchange_resume. */
static inline void exchange_pause(connection_t *connection)
{
    connection->is_paused = true;
    MHD_suspend_connection(connection->http);
}

static inline void exchange_resume(connection_t *connection)
{
    if (connection->is_paused)
        MHD_resume_connection(connection->http);
    connection->is_paused = false;
}

#endif
