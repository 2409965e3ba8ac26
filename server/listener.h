/* The socket at --host and --port, from the server's side and from a health check's. */
#ifndef LISTENER_H
#define LISTENER_H

#include "config.h"

typedef struct {
    int socket;
    char url[128];
} listener_t;

/* On failure it says why on standard error. */
bool listener_open(listener_t *listener, const config_t *config);

/* The next waiting connection, or -1. */
int listener_accept(const listener_t *listener);

/* Whether a server there answers /readyz with 200. */
bool listener_is_ready(const config_t *config);

#endif
