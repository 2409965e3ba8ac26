#include "server.h"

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
    signal(SIGXFSZ, SIG_IGN); /* a log file at its size limit */
    return signalfd(-1, &stops, SFD_CLOEXEC | SFD_NONBLOCK);
}

/* The first signal starts the drain, and the second cuts it short. */
static void hear_signal(server_t *server)
{
    struct signalfd_siginfo heard;
    if (read(server->signals, &heard, sizeof heard) > 0)
        server->service.giving_up = atomic_exchange(&server->service.draining, true);
}

static void fit_connections_to_files(config_t *config)
{
    size_t files = machine_claim_files();
    size_t reserved = MIN(files / 2, SPARE_FILES + FILES_PER_LOOP * config->threads);
    config->max_connections = MIN(config->max_connections, files - reserved);
}

static bool start_threads(server_t *server)
{
    service_t *service = &server->service;
    size_t threads = service->config.threads;
    service->log = log_start(STDOUT_FILENO);
    server->loops = calloc(threads, sizeof *server->loops);
    if (!service->log || !server->loops || !lanes_start(service->lanes, threads))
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
        while (!loop_try_join(&server->loops[i]))
            hear_signal(server);
    lanes_stop(server->service.lanes);
    if (server->service.log)
        log_stop(server->service.log);
    free(server->loops);
}

static void accept_waiting(server_t *server)
{
    for (int client; (client = listener_accept(&server->listener)) >= 0;)
        loop_adopt(&server->loops[server->accepted++ % server->loop_count], client);
}

/* Returns early on a signal. */
static void accept_for(server_t *server, double seconds)
{
    struct pollfd files[] = {{.fd = server->listener.socket, .events = POLLIN},
                             {.fd = server->signals, .events = POLLIN}};
    double end = clock_now() + seconds;
    do {
        poll(files, 2, (int)(1000 * seconds) + 1);
        accept_waiting(server);
        seconds = end - clock_now();
    } while (seconds > 0 && !files[1].revents);
    hear_signal(server);
}

static void serve(server_t *server)
{
    service_t *service = &server->service;
    const config_t *config = &service->config;
    log_event(service->log, "listening",
              "\"url\":\"%s\",\"version\":\"" FID_VERSION
              "\",\"threads\":%zu,\"max_memory\":%zu,\"max_connections\":%zu,\"token_required\":%s",
              server->listener.url, config->threads, config->max_memory, config->max_connections,
              *config->token ? "true" : "false");
    for (; !service->draining; memory_trim())
        accept_for(server, TRIM_SECONDS);
    log_event(service->log, "stopping", "\"in_flight\":%zu", (size_t)service->metrics.in_flight);
    accept_for(server, config->drain_delay);
}

bool server_run(const config_t *config)
{
    server_t server = {.service = {.config = *config, .budget.limit = config->max_memory}};
    server.signals = catch_signals();
    fit_connections_to_files(&server.service.config);
    roster_init(&server.service.roster, server.service.config.max_connections);
    if (!listener_open(&server.listener, config))
        return false;
    bool started = server.signals >= 0 && start_threads(&server);
    if (started)
        serve(&server);
    else
        warnx("cannot start the threads for --threads %zu: lower it, or raise the limits on "
              "processes, "
              "memory and open files",
              config->threads);
    close(server.listener.socket);
    stop_threads(&server);
    return started;
}
