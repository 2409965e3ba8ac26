#include "command.h"

#include "download.h"
#include "lease.h"
#include "messages.h"
#include "route.h"
#include "setting_kinds.h"

#include <err.h>
#include <getopt.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { READ_SIZE = 1 << 20, MOST_PARAMETERS = 100 };

typedef struct {
    api_request_t request;
    api_parameter_t parameters[MOST_PARAMETERS];
    const char *path;
    char *stored_fit;
    char content_type[128];
    size_t threads;
} invocation_t;

void command_write_help(FILE *out)
{
    fputs("Usage: fiducia intervals|lfdr|fit FILE [NAME=VALUE]... [FLAG]...\n"
          "Analyses FILE, or standard input for -, as the route of that name does.\n"
          "NAME=VALUE is an option of the route, such as level=0.9.\n\n"
          "  --format csv|tsv|json  (default: csv, but json for fit)\n"
          "  --charset NAME         (default: UTF-8)\n"
          "  --fit FILE             Score with the fit that `fiducia fit` wrote there.\n"
          "  --threads N            (default: the CPUs available)\n",
          out);
}

bool command_find(const char *name, api_route_t *route)
{
    for (*route = 0; *route < API_ROUTE_COUNT; ++*route)
        if (strcmp(name, route_name((route_t)*route) + strlen("/v1/")) == 0)
            return true;
    return false;
}

/* ---- Arguments. A bad one ends the process. ---- */

static void add_parameter(invocation_t *invocation, api_text_t name, const char *value)
{
    if (invocation->request.query_count == MOST_PARAMETERS)
        errx(EXIT_USAGE, "there are more than %d options", MOST_PARAMETERS);
    invocation->parameters[invocation->request.query_count++] =
        (api_parameter_t){name, {value, strlen(value)}};
}

static const char *media_type(const char *format)
{
    static const char *const types[][2] = {
        {"csv", "text/csv"}, {"tsv", "text/tab-separated-values"}, {"json", "application/json"}};
    for (size_t i = 0; i < sizeof types / sizeof *types; i++)
        if (strcasecmp(format, types[i][0]) == 0)
            return types[i][1];
    errx(EXIT_USAGE, "--format needs csv, tsv or json, but got \"%s\"", format);
}

/* The `fits` option that a reply in groups amounts to. */
static json_t *fits_by_group(const json_t *groups)
{
    json_t *fits = json_object();
    for (size_t i = 0; i < json_array_size(groups); i++) {
        const json_t *group = json_array_get(groups, i);
        const json_t *label = json_object_get(group, "group");
        char *number = json_dumps(label, JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
        json_object_set(fits, json_is_string(label) ? json_string_value(label) : number,
                        json_object_get(group, "fit"));
        free(number);
    }
    return fits;
}

/* The file holds a whole reply of `fit`, or just its member of that name. */
static void add_stored_fit(invocation_t *invocation, const char *path)
{
    json_error_t error;
    json_t *saved = json_load_file(path, JSON_REJECT_DUPLICATES, &error);
    if (!saved || invocation->stored_fit)
        errx(EXIT_USAGE, "--fit %s: %s", path, saved ? "give only one" : error.text);
    const json_t *groups = json_object_get(saved, "groups");
    json_t *member = json_object_get(saved, "fit");
    json_t *value = groups ? fits_by_group(groups) : json_incref(member ? member : saved);
    const char *name = groups ? "fits" : "fit";
    invocation->stored_fit = json_dumps(value, JSON_COMPACT | JSON_ENCODE_ANY);
    json_decref(value);
    json_decref(saved);
    if (!invocation->stored_fit)
        err(EXIT_FAILURE, "--fit %s", path);
    add_parameter(invocation, (api_text_t){name, strlen(name)}, invocation->stored_fit);
}

/* The first operand is the file, even if its name has an equals sign. */
static void add_operand(invocation_t *invocation, const char *operand)
{
    const char *equals = strchr(operand, '=');
    if (!invocation->path)
        invocation->path = operand;
    else if (equals && equals > operand)
        add_parameter(invocation, (api_text_t){operand, (size_t)(equals - operand)}, equals + 1);
    else
        errx(EXIT_USAGE, "\"%s\" is not NAME=VALUE; give one file, and then the options", operand);
}

static void read_arguments(invocation_t *invocation, int count, char **arguments)
{
    enum { OPERAND = 1, FORMAT, CHARSET, FIT, THREADS, HELP };
    static const struct option flags[] = {
        {"format", required_argument, NULL, FORMAT}, {"charset", required_argument, NULL, CHARSET},
        {"fit", required_argument, NULL, FIT},       {"threads", required_argument, NULL, THREADS},
        {"help", no_argument, NULL, HELP},           {0}};
    const char *argument = arguments[1];
    for (int flag; (flag = getopt_long(count, arguments, "-:", flags, NULL)) != -1;
         argument = arguments[optind]) {
        if (flag == OPERAND) {
            add_operand(invocation, optarg);
        } else if (flag == FORMAT) {
            invocation->request.accept = media_type(optarg);
        } else if (flag == CHARSET) {
            snprintf(invocation->content_type, sizeof invocation->content_type,
                     "text/plain; charset=%s", optarg);
        } else if (flag == FIT) {
            add_stored_fit(invocation, optarg);
        } else if (flag == HELP) {
            command_write_help(stdout);
            exit(EXIT_SUCCESS);
        } else if (flag != THREADS) {
            errx(EXIT_USAGE, "\"%s\" %s; see fiducia %s --help", argument,
                 flag == ':' ? "needs a value" : "is not a flag, and options are NAME=VALUE",
                 arguments[0]);
        } else if (!KIND_THREADS.parse(optarg, &invocation->threads)) {
            errx(EXIT_USAGE, "--threads needs %s, but got \"%s\"", KIND_THREADS.expected, optarg);
        }
    }
    while (optind < count) /* after "--" */
        add_operand(invocation, arguments[optind++]);
    if (!invocation->path)
        errx(EXIT_USAGE, "%s needs a file, or - for standard input", arguments[0]);
}

/* ---- The work. Each step says why if it fails. ---- */

static bool lacks_memory(void)
{
    warnx("there is not enough memory");
    return false;
}

static bool feed(api_call_t *call, FILE *input, const char *path)
{
    static char bytes[READ_SIZE];
    for (bool goes_on = true; goes_on;) {
        size_t length = fread(bytes, 1, sizeof bytes, input);
        if (ferror(input)) {
            warn("cannot read %s", path);
            return false;
        }
        goes_on = api_call_feed(call, (api_text_t){bytes, length}, feof(input)) && !feof(input);
    }
    return true;
}

static bool write_reply(download_t *download, const api_reply_t *reply, const fid_host_t *host)
{
    if (reply->status != 200)
        return !messages_write_problem(download_next(download, host), stderr) && lacks_memory();
    if (reply->warnings_header && !messages_write_warnings(reply->warnings_header, stderr))
        return lacks_memory();
    for (api_text_t text; !ferror(stdout) && (text = download_next(download, host)).length > 0;)
        fwrite(text.bytes, 1, text.length, stdout);
    if (fflush(stdout) == 0 && !ferror(stdout))
        return true;
    warn("cannot write the results");
    return false;
}

static bool answer(api_call_t *call, const fid_host_t *host, size_t threads)
{
    const api_reply_t *reply = api_call_finish(call);
    download_t download = {0};
    bool succeeded =
        reply->stopped == FID_OK && download_prepare(&download, call, reply, host, threads)
            ? write_reply(&download, reply, host)
            : lacks_memory();
    download_free(&download, host);
    return succeeded;
}

int command_run(api_route_t route, const machine_t *machine, int count, char **arguments)
{
    static invocation_t invocation;
    invocation.threads = machine->cpus;
    invocation.request =
        (api_request_t){.route = route,
                        .query = invocation.parameters,
                        .content_type = invocation.content_type,
                        .accept = media_type(route == API_ROUTE_FIT ? "json" : "csv"),
                        .max_body = SIZE_MAX,
                        .max_rows = INT32_MAX};
    read_arguments(&invocation, count, arguments);
    FILE *input = strcmp(invocation.path, "-") == 0 ? stdin : fopen(invocation.path, "re");
    struct stat file;
    if (!input || fstat(fileno(input), &file) != 0)
        err(EXIT_FAILURE, "cannot read %s", invocation.path);
    invocation.request.content_length = S_ISREG(file.st_mode) ? (size_t)file.st_size : 0;

    budget_t budget = {.limit = machine->memory};
    lease_t lease;
    lease_init(&lease, &budget);
    lease.helpers = pool_start(invocation.threads - 1, 0); /* Without them it is only slower. */
    api_call_t *call = api_call_open(&invocation.request, &lease.host);
    bool succeeded =
        call ? feed(call, input, invocation.path) && answer(call, &lease.host, invocation.threads)
             : lacks_memory();
    api_call_free(call);
    if (lease.helpers)
        pool_stop(lease.helpers);
    fclose(input);
    free(invocation.stored_fit);
    return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
