#include "loop.h"

#include "clock.h"
#include "connection.h"

#include <limits.h>
#include <netinet/in.h>
#include <poll.h>
#include <sys/random.h>
#include <unistd.h>

enum { TICK_MILLISECONDS = 50 };

static int milliseconds_to_wait(const loop_t *loop)
{
    MHD_UNSIGNED_LONG_LONG wanted;
    if (MHD_get_timeout(loop->daemon, &wanted) == MHD_YES && wanted == 0)
        return 0;
    return TAILQ_EMPTY(&loop->connections) && !loop->draining ? -1 : TICK_MILLISECONDS;
}

static bool is_drained(const loop_t *loop)
{
    return loop->draining && TAILQ_EMPTY(&loop->connections) && loop->calls == 0;
}

static void *run(void *argument)
{
    loop_t *loop = argument;
    int sockets = MHD_get_daemon_info(loop->daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd;
    struct pollfd files[] = {{.fd = loop->mailbox.read_end, .events = POLLIN},
                             {.fd = sockets, .events = POLLIN}};
    double next_tick = 0;
    while (!is_drained(loop)) {
        if (poll(files, 2, milliseconds_to_wait(loop)) > 0 && files[0].revents)
            mailbox_deliver(&loop->mailbox);
        double now = clock_now();
        if (now >= next_tick) {
            connections_check(loop, now);
            next_tick = now + 1e-3 * TICK_MILLISECONDS;
        }
        MHD_run(loop->daemon);
    }
    return NULL;
}

/* Limits on connections and time are ours, in connection.c. The library's own timeout is set
 * beyond them: without one it never sweeps up after an HTTP/1.0 stream. */
static struct MHD_Daemon *start_daemon(loop_t *loop)
{
    unsigned backstop = 2 * (unsigned)loop->service->settings.timeout + 10;
    /* clang-format off */
    return MHD_start_daemon(
        MHD_USE_EPOLL | MHD_USE_NO_LISTEN_SOCKET | MHD_ALLOW_SUSPEND_RESUME, 0, NULL, NULL,
        exchange_on_request, NULL,
        MHD_OPTION_NOTIFY_COMPLETED, exchange_on_end, NULL,
        MHD_OPTION_NOTIFY_CONNECTION, connection_on_change, loop,
        MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)CONNECTION_BUFFER_SIZE,
        MHD_OPTION_CONNECTION_LIMIT, (unsigned)INT_MAX,
        MHD_OPTION_CONNECTION_TIMEOUT, backstop,
        MHD_OPTION_SIGPIPE_HANDLED_BY_APP, 1,
        MHD_OPTION_END);
    /* clang-format on */
}

static void release(loop_t *loop)
{
    if (loop->daemon)
        MHD_stop_daemon(loop->daemon);
    mailbox_close(&loop->mailbox);
}

bool loop_start(loop_t *loop, service_t *service)
{
    *loop = (loop_t){.service = service};
    TAILQ_INIT(&loop->connections);
    if (getrandom(&loop->next_request_id, sizeof loop->next_request_id, 0) < 0 ||
        !mailbox_open(&loop->mailbox))
        return false;
    loop->daemon = start_daemon(loop);
    if (loop->daemon && pthread_create(&loop->thread, NULL, run, loop) == 0)
        return true;
    release(loop);
    return false;
}

static void adopt(void *subject, int socket)
{
    loop_t *loop = subject;
    /* The library wants the peer's address, for which we have no use. */
    struct sockaddr_in nobody = {.sin_family = AF_INET};
    if (connections_make_room(loop))
        MHD_add_connection(loop->daemon, socket, (struct sockaddr *)&nobody, sizeof nobody);
    else
        close(socket);
}

void loop_adopt(loop_t *loop, int socket)
{
    mailbox_post(&loop->mailbox, (letter_t){adopt, loop, socket});
}

static void drain(void *subject, int unused)
{
    (void)unused;
    loop_t *loop = subject;
    MHD_run(loop->daemon); /* Newer libraries take up added connections only here. */
    loop->draining = true;
    connections_hurry(loop);
}

void loop_drain(loop_t *loop)
{
    mailbox_post(&loop->mailbox, (letter_t){drain, loop, 0});
}

void loop_join(loop_t *loop)
{
    pthread_join(loop->thread, NULL);
    release(loop);
}
