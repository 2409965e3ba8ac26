/* Flags and environment variables, checked once and turned into plain values. */
#ifndef SETTINGS_H
#define SETTINGS_H

#include "machine.h"

#include <stdbool.h>
#include <stdio.h>

enum { SETTINGS_TEXT_SIZE = 1024, SETTINGS_ORIGINS_SIZE = 8192 };

/* libmicrohttpd's buffer for one connection, which holds a request's headers and then carries its
 * body and reply. The library clears all of it for every request and keeps it while the connection
 * idles, so a larger one would tax small requests to spare large ones a few system calls. */
enum { CONNECTION_BUFFER_SIZE = 32 << 10 };

typedef enum { COMMAND_SERVE, COMMAND_HELP, COMMAND_VERSION, COMMAND_HEALTH_CHECK } command_t;

typedef struct {
    command_t command;
    char host[SETTINGS_TEXT_SIZE];
    size_t port;
    size_t threads;
    size_t max_body, max_rows, max_memory, max_queue, max_connections;
    double timeout, drain_delay;
    char cors_origins[SETTINGS_ORIGINS_SIZE]; /* each followed by a comma */
    char token[SETTINGS_TEXT_SIZE];           /* empty if none is required */
} settings_t;

/* Defaults, then variables, then flags. On failure `complaint` says what is wrong. */
bool settings_read(settings_t *settings, const machine_t *machine, char *const *arguments,
                   char complaint[SETTINGS_TEXT_SIZE]);

void settings_write_help(FILE *out);

#endif
