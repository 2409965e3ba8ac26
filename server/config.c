#include "config.h"

#include "spelling.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

#define PREFIX "FIDUCIA_"

typedef struct {
    const char *flag, *variable;
    const setting_kind_t *kind;
    size_t offset;
    const char *usual; /* the default, as --help shows it */
    const char *purpose;
} setting_t;

#define AT(member) offsetof(config_t, member)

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
    {"--max-cost", "FIDUCIA_MAX_COST", &KIND_TIMEOUT, AT(max_cost),
     "600, or --timeout times --threads if that is more",
     "The most CPU time that one analysis may be expected to take."},
    {"--max-queue", "FIDUCIA_MAX_QUEUE", &KIND_COUNT, AT(max_queue), "256",
     "How many jobs of about one cost may wait for a worker before more get 503."},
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
} ACTIONS[] = {
    [ACTION_HELP] = {"--help", "Print this text."},
    [ACTION_VERSION] = {"--version", "Print the version."},
    [ACTION_HEALTH_CHECK] = {"--health-check",
                             "Exit with 0 if the server at --host and --port is ready."},
};

static config_t default_config(const machine_t *machine)
{
    return (config_t){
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
static bool assign(config_t *config, const setting_t *setting, const char *source, const char *text,
                   char *complaint)
{
    if (text && setting->kind->parse(text, (char *)config + setting->offset))
        return true;
    snprintf(complaint, SETTING_TEXT_SIZE, "%s needs %s, but got \"%.200s\"", source,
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

static bool read_action(config_t *config, const char *argument, char *complaint)
{
    for (config_action_t action = ACTION_HELP; action <= ACTION_HEALTH_CHECK; action++)
        if (strcmp(argument, ACTIONS[action].flag) == 0) {
            config->action = action;
            return true;
        }
    snprintf(complaint, SETTING_TEXT_SIZE,
             "there is no flag or command \"%.200s\"; --help lists them", argument);
    return false;
}

static bool read_flags(config_t *config, char *const *arguments, bool *given, char *complaint)
{
    while (*arguments) {
        const char *argument = *arguments++;
        const setting_t *setting = find_setting(argument);
        if (!setting) {
            if (!read_action(config, argument, complaint))
                return false;
            continue;
        }
        const char *equals = strchr(argument, '=');
        if (!assign(config, setting, setting->flag, equals ? equals + 1 : *arguments++, complaint))
            return false;
        given[setting - SETTINGS] = true;
    }
    return true;
}

/* Kubernetes sets these for any Service whose name starts with "fiducia". */
static bool is_service_link(const char *assignment)
{
    return setting_matches(
        "^[^=]*_(SERVICE_(HOST|PORT[^=]*)=|PORT_[0-9]+_(TCP|UDP|SCTP)|PORT=(tcp|udp|sctp)://)",
        assignment);
}

/* A variable that is nearly a setting's was surely meant as one: ignoring FIDUCIA_TOKEN would leave
 * the server open. Others, such as a client's FIDUCIA_URL, are not ours to judge. */
static bool read_variable(config_t *config, const char *assignment, const bool *given,
                          char *complaint)
{
    char name[128];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(assignment, "="), assignment);
    const char *meant = NULL;
    size_t best = 0;
    for (size_t i = 0; i < SETTING_COUNT; i++) {
        const char *variable = SETTINGS[i].variable;
        if (strcmp(name, variable) == 0)
            return given[i] || assign(config, &SETTINGS[i], name, getenv(name), complaint);
        size_t likeness = spelling_likeness(name + strlen(PREFIX), variable + strlen(PREFIX));
        if (likeness > best) {
            best = likeness;
            meant = variable;
        }
    }
    if (meant)
        snprintf(complaint, SETTING_TEXT_SIZE, "%s is not a setting; did you mean %s?", name,
                 meant);
    return !meant;
}

bool config_read(config_t *config, const machine_t *machine, char *const *arguments,
                 char complaint[SETTING_TEXT_SIZE])
{
    bool given[SETTING_COUNT] = {false};
    *config = default_config(machine);
    if (!read_flags(config, arguments, given, complaint))
        return false;
    if (config->action == ACTION_HELP || config->action == ACTION_VERSION)
        return true;
    for (char **entry = environ; entry && *entry; entry++)
        if (strncasecmp(*entry, PREFIX, strlen(PREFIX)) == 0 && !is_service_link(*entry) &&
            !read_variable(config, *entry, given, complaint))
            return false;
    if (config->max_cost == 0)
        config->max_cost = fmax(600, config->timeout * (double)config->threads);
    return true;
}

void config_write_help(FILE *out)
{
    fputs("Usage: fiducia [FLAG]...\n"
          "Serves local false discovery rates and intervals over HTTP.\n"
          "A flag overrides its variable. Sizes are bytes, or take K, M or G.\n\n",
          out);
    for (const setting_t *setting = SETTINGS; setting < SETTINGS + SETTING_COUNT; setting++)
        fprintf(out, "  %s %s  (%s; default: %s)\n      %s\n", setting->flag,
                setting->kind->placeholder, setting->variable, setting->usual, setting->purpose);
    for (config_action_t action = ACTION_HELP; action <= ACTION_HEALTH_CHECK; action++)
        fprintf(out, "  %s\n      %s\n", ACTIONS[action].flag, ACTIONS[action].purpose);
}
