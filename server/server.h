/* The main thread: it starts the others, deals connections out to the loops, and hears signals. */
#ifndef SERVER_H
#define SERVER_H

#include "config.h"

/* Serves until SIGTERM or SIGINT, and lets work in flight finish. False if it could not start. */
bool server_run(const config_t *config);

#endif
