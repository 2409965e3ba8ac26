/* `fiducia intervals FILE name=value ...`: the route of that name, with no server. */
#ifndef COMMAND_H
#define COMMAND_H

#include "machine.h"

#include <api.h>
#include <stdio.h>

enum { EXIT_USAGE = 2 };

/* Whether `name` is a command, and if so for which route. */
bool command_find(const char *name, api_route_t *route);

/* `arguments` begin with the command's name. Returns the exit status. */
int command_run(api_route_t route, const machine_t *machine, int count, char **arguments);

void command_write_help(FILE *out);

#endif
