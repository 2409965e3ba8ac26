#include "listener.h"
#include "service.h"

#include <err.h>
#include <stdlib.h>

enum { EXIT_USAGE = 2 };

int main(int count, char **arguments)
{
    machine_t machine = machine_measure("");
    settings_t settings;
    char complaint[SETTINGS_TEXT_SIZE];
    if (!settings_read(&settings, &machine, arguments + (count > 0), complaint))
        errx(EXIT_USAGE, "%s", complaint);
    switch (settings.command) {
    case COMMAND_HELP:
        settings_write_help(stdout);
        return EXIT_SUCCESS;
    case COMMAND_VERSION:
        puts("fiducia " FID_VERSION);
        return EXIT_SUCCESS;
    case COMMAND_HEALTH_CHECK:
        return listener_is_ready(&settings) ? EXIT_SUCCESS : EXIT_FAILURE;
    default:
        return service_run(&settings) ? EXIT_SUCCESS : EXIT_FAILURE;
    }
}
