/* Flags and environment variables, checked once and turned into plain values. */
#ifndef CONFIG_H
#define CONFIG_H

#include "machine.h"
#include "setting_kinds.h"

#include <stdio.h>

/* libmicrohttpd's buffer for one connection, which holds a request's headers and then carries its
 * body and reply. The library clears all of it for every request and keeps it while the connection
 * idles, so a larger one would tax small requests to spare large ones a few system calls. */
enum { CONNECTION_BUFFER_SIZE = 32 << 10 };

typedef enum { ACTION_SERVE, ACTION_HELP, ACTION_VERSION, ACTION_HEALTH_CHECK } config_action_t;

typedef struct {
    config_action_t action;
    char host[SETTING_TEXT_SIZE];
    size_t port;
    size_t threads;
    size_t max_body, max_rows, max_memory, max_queue, max_connections;
    double max_cost, timeout, drain_delay;
    char cors_origins[SETTING_ORIGINS_SIZE]; /* each followed by a comma */
    char token[SETTING_TEXT_SIZE];           /* empty if none is required */
} config_t;

/* Defaults, then variables, then flags. On failure `complaint` says what is wrong. */
bool config_read(config_t *config, const machine_t *machine, char *const *arguments,
                 char complaint[SETTING_TEXT_SIZE]);

void config_write_help(FILE *out);

#endif
