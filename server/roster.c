#include "roster.h"

#include <sys/socket.h>

void roster_init(roster_t *roster, size_t limit)
{
    *roster = (roster_t){.lock = PTHREAD_MUTEX_INITIALIZER, .limit = limit};
    TAILQ_INIT(&roster->idle);
}

/* These two need the lock held. */
static void set_idle(roster_t *roster, roster_entry_t *entry, bool is_idle)
{
    if (entry->is_idle)
        TAILQ_REMOVE(&roster->idle, entry, link);
    entry->is_idle = is_idle && entry->is_counted;
    if (entry->is_idle)
        TAILQ_INSERT_TAIL(&roster->idle, entry, link);
}

static void cut(roster_t *roster, roster_entry_t *entry)
{
    if (!entry->is_counted)
        return;
    set_idle(roster, entry, false);
    entry->is_counted = false;
    roster->count--;
    shutdown(entry->socket, SHUT_RDWR);
}

void roster_add(roster_t *roster, roster_entry_t *entry, int socket)
{
    *entry = (roster_entry_t){.socket = socket, .is_counted = true};
    pthread_mutex_lock(&roster->lock);
    set_idle(roster, entry, true);
    if (++roster->count > roster->limit)
        cut(roster, TAILQ_FIRST(&roster->idle));
    pthread_mutex_unlock(&roster->lock);
}

void roster_set_idle(roster_t *roster, roster_entry_t *entry, bool is_idle)
{
    pthread_mutex_lock(&roster->lock);
    set_idle(roster, entry, is_idle);
    pthread_mutex_unlock(&roster->lock);
}

void roster_cut(roster_t *roster, roster_entry_t *entry)
{
    pthread_mutex_lock(&roster->lock);
    cut(roster, entry);
    pthread_mutex_unlock(&roster->lock);
}
