#include "service.h"

#include "clock.h"
#include "listener.h"
#include "loop.h"

#include <err.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/param.h>
#include <sys/signalfd.h>
#include <unistd.h>

enum { TRIM_SECONDS = 2, FILES_PER_LOOP = 4, SPARE_FILES = 64 };

/* The main thread accepts connections and deals them out to the loops in turn. */
typedef struct {
    service_t service;
    listener_t listener;
    int signals;
    loop_t *loops;
    size_t loop_count, accepted;
} server_t;

/* Threads inherit the mask, so these signals arrive only as input on the returned file. */
static int catch_signals(void)
{
    sigset_t stops;
    sigemptyset(&stops);
    sigaddset(&stops, SIGTERM);
    sigaddset(&stops, SIGINT);
    pthread_sigmask(SIG_BLOCK, &stops, NULL);
    signal(SIGPIPE, SIG_IGN);
    return signalfd(-1, &stops, SFD_CLOEXEC);
}

static void fit_connections_to_files(settings_t *settings)
{
    size_t files = machine_claim_files();
    size_t reserved = MIN(files / 2, SPARE_FILES + FILES_PER_LOOP * settings->threads);
    settings->max_connections = MIN(settings->max_connections, files - reserved);
}

static bool start_threads(server_t *server)
{
    service_t *service = &server->service;
    size_t threads = service->settings.threads;
    service->log = log_start(STDOUT_FILENO);
    service->pool = pool_start(threads);
    server->loops = calloc(threads, sizeof *server->loops);
    if (!service->log || !service->pool || !server->loops)
        return false;
    for (; server->loop_count < threads; server->loop_count++)
        if (!loop_start(&server->loops[server->loop_count], service))
            return false;
    return true;
}

static void stop_threads(server_t *server)
{
    for (size_t i = 0; i < server->loop_count; i++)
        loop_drain(&server->loops[i]);
    for (size_t i = 0; i < server->loop_count; i++)
        loop_join(&server->loops[i]);
    if (server->service.pool)
        pool_stop(server->service.pool);
    if (server->service.log)
        log_stop(server->service.log);
    free(server->loops);
}

static void accept_waiting(server_t *server)
{
    for (int client; (client = listener_accept(&server->listener)) >= 0;)
        loop_adopt(&server->loops[server->accepted++ % server->loop_count], client);
}

/* Returns true, early, if `signals` has one to read. It may be -1. */
static bool accept_for(server_t *server, double seconds, int signals)
{
    struct pollfd files[] = {{.fd = server->listener.socket, .events = POLLIN},
                             {.fd = signals, .events = POLLIN}};
    double end = clock_now() + seconds;
    do {
        poll(files, 2, (int)(1000 * seconds) + 1);
        accept_waiting(server);
        seconds = end - clock_now();
    } while (seconds > 0 && !files[1].revents);
    return files[1].revents != 0;
}

static void serve(server_t *server)
{
    service_t *service = &server->service;
    const settings_t *settings = &service->settings;
    log_event(service->log, "listening",
              "\"url\":\"%s\",\"version\":\"" FID_VERSION
              "\",\"threads\":%zu,\"max_memory\":%zu,\"max_connections\":%zu",
              server->listener.url, settings->threads, settings->max_memory,
              settings->max_connections);
    while (!accept_for(server, TRIM_SECONDS, server->signals))
        memory_trim();
    service->draining = true;
    log_event(service->log, "stopping", "\"in_flight\":%zu", (size_t)service->metrics.in_flight);
    accept_for(server, settings->drain_delay, -1);
}

bool service_run(const settings_t *settings)
{
    server_t server = {.service = {.settings = *settings, .budget.limit = settings->max_memory}};
    server.signals = catch_signals();
    fit_connections_to_files(&server.service.settings);
    if (!listener_open(&server.listener, settings))
        return false;
    memory_tune();
    api_init();
    bool started = server.signals >= 0 && start_threads(&server);
    if (started)
        serve(&server);
    else
        warnx("cannot start %zu threads: lower --threads, or raise the limits on processes, "
              "memory and open files",
              settings->threads);
    close(server.listener.socket);
    stop_threads(&server);
    return started;
}
