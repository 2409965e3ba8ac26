#include "log.h"

#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum {
    BUFFER_SIZE = 1 << 20,
    LINE_SIZE = 1024,
    GATHER_MILLISECONDS = 10, /* between writes, so that a busy server pays for few */
    STOP_SECONDS = 2
};

struct log {
    int file;
    pthread_t writer;
    pthread_mutex_t lock;
    pthread_cond_t wanted;
    bool stopping;
    bool is_torn; /* a failed write left half a line */
    atomic_size_t dropped;
    size_t filling, length; /* which buffer takes new lines, and how much it holds */
    char buffers[2][BUFFER_SIZE];
};

/* Returns how much went before an error, such as a closed pipe or a full disk. */
static size_t write_all(int file, const char *bytes, size_t length)
{
    size_t done = 0;
    while (done < length) {
        ssize_t written = write(file, bytes + done, length - done);
        if (written >= 0)
            done += (size_t)written;
        else if (errno == EAGAIN)
            poll(&(struct pollfd){.fd = file, .events = POLLOUT}, 1, -1);
        else if (errno != EINTR)
            break;
    }
    return done;
}

static void write_or_count(log_t *log, const char *lines, size_t length)
{
    log->is_torn = log->is_torn && write_all(log->file, "\n", 1) == 0;
    size_t done = log->is_torn ? 0 : write_all(log->file, lines, length);
    log->is_torn |= done > 0 && lines[done - 1] != '\n';
    while (done < length)
        log->dropped += lines[done++] == '\n';
}

static void *write_lines(void *argument)
{
    log_t *log = argument;
    for (;;) {
        pthread_mutex_lock(&log->lock);
        while (log->length == 0 && !log->stopping)
            pthread_cond_wait(&log->wanted, &log->lock);
        const char *lines = log->buffers[log->filling];
        size_t length = log->length;
        bool last = log->stopping;
        log->filling ^= 1;
        log->length = 0;
        pthread_mutex_unlock(&log->lock);
        write_or_count(log, lines, length);
        if (last)
            return NULL;
        poll(NULL, 0, GATHER_MILLISECONDS);
    }
}

log_t *log_start(int file)
{
    log_t *log = calloc(1, sizeof *log);
    if (!log)
        return NULL;
    log->file = file;
    pthread_mutex_init(&log->lock, NULL);
    pthread_cond_init(&log->wanted, NULL);
    if (pthread_create(&log->writer, NULL, write_lines, log) == 0)
        return log;
    free(log);
    return NULL;
}

void log_stop(log_t *log)
{
    pthread_mutex_lock(&log->lock);
    log->stopping = true;
    pthread_cond_signal(&log->wanted);
    pthread_mutex_unlock(&log->lock);
    struct timespec patience = {.tv_sec = time(NULL) + STOP_SECONDS + 1};
    if (pthread_timedjoin_np(log->writer, NULL, &patience) == 0)
        free(log);
    else /* It is stuck in a write, and keeps its buffers until the process ends. */
        pthread_detach(log->writer);
}

static void append(log_t *log, const char *line, size_t length)
{
    pthread_mutex_lock(&log->lock);
    if (log->length + length <= BUFFER_SIZE) {
        if (log->length == 0)
            pthread_cond_signal(&log->wanted);
        memcpy(log->buffers[log->filling] + log->length, line, length);
        log->length += length;
    } else {
        log->dropped++;
    }
    pthread_mutex_unlock(&log->lock);
}

static size_t open_line(const char *event, char line[LINE_SIZE])
{
    struct timespec now;
    struct tm date;
    clock_gettime(CLOCK_REALTIME, &now);
    size_t length = strftime(line, LINE_SIZE, "{\"time\":\"%FT%T", gmtime_r(&now.tv_sec, &date));
    return length + (size_t)snprintf(line + length, LINE_SIZE - length,
                                     ".%03ldZ\",\"event\":\"%s\",", now.tv_nsec / 1000000, event);
}

void log_event(log_t *log, const char *event, const char *members, ...)
{
    char line[LINE_SIZE + 2];
    size_t length = open_line(event, line);
    va_list values;
    va_start(values, members);
    vsnprintf(line + length, LINE_SIZE - length, members, values);
    va_end(values);
    append(log, line, (size_t)(stpcpy(line + strlen(line), "}\n") - line));
}

size_t log_dropped(log_t *log)
{
    return log->dropped;
}
