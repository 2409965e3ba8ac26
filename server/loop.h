/* An event loop: one thread with a libmicrohttpd daemon of its own. That thread alone touches the
 * daemon, its connections and their requests, so they need no locks. Others write to its mailbox.
 *
 * The library's own threads are not used: they share out connections unevenly, can abort when the
 * listener is taken away, and have no place for a clock. */
#ifndef LOOP_H
#define LOOP_H

#include "service.h"

#include <pthread.h>

typedef struct {
    service_t *service;
    pthread_t thread;
    mailbox_t mailbox;
    struct MHD_Daemon *daemon;
    TAILQ_HEAD(, connection) connections; /* idle ones are in the order that they fell idle */
    size_t calls;                         /* alive; a worker's report may outlast its connection */
    uint64_t next_request_id;
    bool draining;
} loop_t;

bool loop_start(loop_t *loop, service_t *service);

/* Hands over an accepted socket. */
void loop_adopt(loop_t *loop, int socket);

/* Tells the loop to end once its requests have. loop_join waits for that, and frees it. */
void loop_drain(loop_t *loop);
void loop_join(loop_t *loop);

#endif
