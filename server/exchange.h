/* One request and its reply, from the headers to the log line. */
#ifndef EXCHANGE_H
#define EXCHANGE_H

#include "connection.h"

/* libmicrohttpd calls this for the headers, for each stretch of the body, and then with no data
 * until there is an answer. */
enum MHD_Result exchange_on_request(void *unused, struct MHD_Connection *http, const char *target,
                                    const char *method, const char *version, const char *data,
                                    size_t *size, void **context);
void exchange_on_end(void *unused, struct MHD_Connection *http, void **context,
                     enum MHD_RequestTerminationCode reason);

/* Enforces the connection's deadline, and cancels the work of a client that has left. */
void exchange_watch(connection_t *connection, double now);

#endif
