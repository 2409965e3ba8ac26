/* An event loop: one thread with a libmicrohttpd daemon of its own. That thread alone touches the
 * daemon, its connections and their requests, so they need no locks. Others write to its mailbox.
 *
 * The library's own threads are not used: they share out connections unevenly, can abort when the
 * listener is taken away, and have no place for a clock. */
#ifndef LOOP_H
#define LOOP_H

#include "connection.h"

typedef struct {
    loop_state_t state;
    pthread_t thread;
    struct MHD_Daemon *daemon;
} loop_t;

bool loop_start(loop_t *loop, service_t *service);

/* Hands over an accepted socket. */
void loop_adopt(loop_t *loop, int socket);

/* Tells the loop to end once its requests have. */
void loop_drain(loop_t *loop);

/* Waits a moment for that. If the loop has ended, frees it and returns true. */
bool loop_try_join(loop_t *loop);

#endif
