/* The connections of all loops, held to --max-connections. Any thread may use it. */
#ifndef ROSTER_H
#define ROSTER_H

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <sys/queue.h>

typedef struct roster_entry {
    int socket;
    bool is_counted, is_idle;
    TAILQ_ENTRY(roster_entry) link;
} roster_entry_t;

typedef struct {
    pthread_mutex_t lock;
    size_t limit;
    atomic_size_t count;
    TAILQ_HEAD(, roster_entry) idle; /* the longest idle first */
} roster_t;

void roster_init(roster_t *roster, size_t limit);

/* Adds an idle connection. At the limit it displaces the one that has idled longest, which is the
 * new one itself if all the others are busy. */
void roster_add(roster_t *roster, roster_entry_t *entry, int socket);

void roster_set_idle(roster_t *roster, roster_entry_t *entry, bool is_idle);

/* Stops counting a connection, and shuts its socket down, so that its loop finds it dead and ends
 * it in the usual way. It may be repeated, and must come before the socket is closed. */
void roster_cut(roster_t *roster, roster_entry_t *entry);

#endif
