#include "budget.h"
#include "command.h"
#include "listener.h"
#include "server.h"

#include <err.h>
#include <stdlib.h>

int main(int count, char **arguments)
{
    machine_t machine = machine_measure("");
    memory_tune();
    api_init();
    api_route_t route;
    if (count > 1 && command_find(arguments[1], &route))
        return command_run(route, &machine, count - 1, arguments + 1);

    config_t config;
    char complaint[SETTING_TEXT_SIZE];
    if (!config_read(&config, &machine, arguments + (count > 0), complaint))
        errx(EXIT_USAGE, "%s", complaint);
    switch (config.action) {
    case ACTION_HELP:
        config_write_help(stdout);
        putchar('\n');
        command_write_help(stdout);
        return EXIT_SUCCESS;
    case ACTION_VERSION:
        puts("fiducia " FID_VERSION);
        return EXIT_SUCCESS;
    case ACTION_HEALTH_CHECK:
        return listener_is_ready(&config) ? EXIT_SUCCESS : EXIT_FAILURE;
    default:
        return server_run(&config) ? EXIT_SUCCESS : EXIT_FAILURE;
    }
}
