/* JSON lines, written by a thread of their own so that a slow reader never holds up a request.
 * Lines that find the buffer full, or that cannot be written, are dropped and counted. */
#ifndef LOG_H
#define LOG_H

#include <stddef.h>

typedef struct log log_t;

/* NULL if the thread cannot be started. */
log_t *log_start(int file);

/* Writes what is left, unless the reader has stalled, and frees the log. */
void log_stop(log_t *log);

/* Logs {"time":…,"event":…,members}. Nothing is escaped: pass only text known to be plain. */
__attribute__((format(printf, 3, 4))) void log_event(log_t *log, const char *event,
                                                     const char *members, ...);

size_t log_dropped(log_t *log);

#endif
