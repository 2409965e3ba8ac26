#include "settings.h"

#include "setting_kinds.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

typedef struct {
    const char *flag, *variable;
    const setting_kind_t *kind;
    size_t offset;
    const char *usual; /* the default, as --help shows it */
    const char *purpose;
} setting_t;

#define AT(member) offsetof(settings_t, member)

static const setting_t SETTINGS[] = {
    {"--host", "FIDUCIA_HOST", &KIND_ADDRESS, AT(host), "127.0.0.1",
     "Where to listen. 0.0.0.0 or :: opens the service to the network."},
    {"--port", "FIDUCIA_PORT", &KIND_PORT, AT(port), "8080", "0 picks a free port."},
    {"--threads", "FIDUCIA_THREADS", &KIND_THREADS, AT(threads), "the CPUs available",
     "How many cores to spread work over."},
    {"--max-body", "FIDUCIA_MAX_BODY", &KIND_SIZE, AT(max_body), "1G",
     "The largest request body, after gzip is undone."},
    {"--max-rows", "FIDUCIA_MAX_ROWS", &KIND_COUNT, AT(max_rows), "20000000",
     "The most rows in one request."},
    {"--max-memory", "FIDUCIA_MAX_MEMORY", &KIND_SIZE, AT(max_memory),
     "2G, or half the memory available", "The memory that all requests in flight share."},
    {"--max-queue", "FIDUCIA_MAX_QUEUE", &KIND_COUNT, AT(max_queue), "256",
     "How many jobs may wait for a worker before costly requests get 503."},
    {"--max-connections", "FIDUCIA_MAX_CONNECTIONS", &KIND_COUNT, AT(max_connections),
     "10000, or what memory allows", "Past this, the connection that has idled longest is closed."},
    {"--timeout", "FIDUCIA_TIMEOUT", &KIND_TIMEOUT, AT(timeout), "120",
     "The deadline for a request, upload and download included, and for an idle connection."},
    {"--drain-delay", "FIDUCIA_DRAIN_DELAY", &KIND_DELAY, AT(drain_delay), "0",
     "How long to keep listening after SIGTERM, with /readyz failing."},
    {"--cors-origin", "FIDUCIA_CORS_ORIGIN", &KIND_ORIGINS, AT(cors_origins), "none",
     "Origins whose pages may call the service. Repeat the flag or use commas."},
    {"--token-file", "FIDUCIA_TOKEN_FILE", &KIND_TOKEN_FILE, AT(token), "none",
     "Require this file's bearer token on /v1 and /metrics."},
};
enum { SETTING_COUNT = sizeof SETTINGS / sizeof *SETTINGS };

static const struct {
    const char *flag, *purpose;
} COMMANDS[] = {
    [COMMAND_HELP] = {"--help", "Print this text."},
    [COMMAND_VERSION] = {"--version", "Print the version."},
    [COMMAND_HEALTH_CHECK] = {"--health-check",
                              "Exit with 0 if the server at --host and --port is ready."},
};

static settings_t default_settings(const machine_t *machine)
{
    return (settings_t){
        .host = "127.0.0.1",
        .port = 8080,
        .threads = machine->cpus,
        .max_body = (size_t)1 << 30,
        .max_rows = 20000000,
        .max_memory = MIN((size_t)2 << 30, machine->memory / 2),
        .max_queue = 256,
        .max_connections = MIN(10000, machine->memory / 3 / CONNECTION_BUFFER_SIZE),
        .timeout = 120,
    };
}

/* `source` is the flag or variable that gave `text`. */
static bool assign(settings_t *settings, const setting_t *setting, const char *source,
                   const char *text, char *complaint)
{
    if (text && setting->kind->parse(text, (char *)settings + setting->offset))
        return true;
    snprintf(complaint, SETTINGS_TEXT_SIZE, "%s needs %s, but got \"%.200s\"", source,
             setting->kind->expected, text ? text : "");
    return false;
}

static const setting_t *find_setting(const char *argument)
{
    size_t length = strcspn(argument, "=");
    for (const setting_t *setting = SETTINGS; setting < SETTINGS + SETTING_COUNT; setting++)
        if (strlen(setting->flag) == length && strncmp(setting->flag, argument, length) == 0)
            return setting;
    return NULL;
}

static bool read_command(settings_t *settings, const char *argument, char *complaint)
{
    for (command_t command = COMMAND_HELP; command <= COMMAND_HEALTH_CHECK; command++)
        if (strcmp(argument, COMMANDS[command].flag) == 0) {
            settings->command = command;
            return true;
        }
    snprintf(complaint, SETTINGS_TEXT_SIZE, "there is no flag \"%.200s\"; --help lists them",
             argument);
    return false;
}

static bool read_flags(settings_t *settings, char *const *arguments, bool *given, char *complaint)
{
    while (*arguments) {
        const char *argument = *arguments++;
        const setting_t *setting = find_setting(argument);
        if (!setting) {
            if (!read_command(settings, argument, complaint))
                return false;
            continue;
        }
        const char *equals = strchr(argument, '=');
        if (!assign(settings, setting, setting->flag, equals ? equals + 1 : *arguments++,
                    complaint))
            return false;
        given[setting - SETTINGS] = true;
    }
    return true;
}

bool settings_read(settings_t *settings, const machine_t *machine, char *const *arguments,
                   char complaint[SETTINGS_TEXT_SIZE])
{
    bool given[SETTING_COUNT] = {false};
    *settings = default_settings(machine);
    if (!read_flags(settings, arguments, given, complaint))
        return false;
    if (settings->command == COMMAND_HELP || settings->command == COMMAND_VERSION)
        return true;
    for (size_t i = 0; i < SETTING_COUNT; i++) {
        const char *text = given[i] ? NULL : getenv(SETTINGS[i].variable);
        if (text && !assign(settings, &SETTINGS[i], SETTINGS[i].variable, text, complaint))
            return false;
    }
    return true;
}

void settings_write_help(FILE *out)
{
    fputs("Usage: fiducia [FLAG]...\n"
          "Serves local false discovery rates and intervals over HTTP.\n"
          "A flag overrides its variable. Sizes are bytes, or take K, M or G.\n\n",
          out);
    for (const setting_t *setting = SETTINGS; setting < SETTINGS + SETTING_COUNT; setting++)
        fprintf(out, "  %s %s  (%s; default: %s)\n      %s\n", setting->flag,
                setting->kind->placeholder, setting->variable, setting->usual, setting->purpose);
    for (command_t command = COMMAND_HELP; command <= COMMAND_HEALTH_CHECK; command++)
        fprintf(out, "  %s\n      %s\n", COMMANDS[command].flag, COMMANDS[command].purpose);
}
