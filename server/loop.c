#include "loop.h"

#include "clock.h"
#include "exchange.h"

#include <limits.h>
#include <math.h>
#include <netinet/in.h>
#include <poll.h>
#include <sys/random.h>

enum { TICK_MILLISECONDS = 50 };

static int milliseconds_to_wait(const loop_t *loop)
{
    MHD_UNSIGNED_LONG_LONG wanted;
    if (MHD_get_timeout(loop->daemon, &wanted) == MHD_YES && wanted == 0)
        return 0;
    return LIST_EMPTY(&loop->state.connections) && !loop->state.draining ? -1 : TICK_MILLISECONDS;
}

static bool is_drained(const loop_t *loop)
{
    return loop->state.draining && LIST_EMPTY(&loop->state.connections) &&
           loop->state.computations == 0;
}

static void watch(loop_t *loop, double now)
{
    for (connection_t *each = LIST_FIRST(&loop->state.connections); each;
         each = LIST_NEXT(each, link))
        exchange_watch(each, now);
}

static void *run(void *argument)
{
    loop_t *loop = argument;
    int sockets = MHD_get_daemon_info(loop->daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd;
    struct pollfd files[] = {{.fd = loop->state.mailbox.read_end, .events = POLLIN},
                             {.fd = sockets, .events = POLLIN}};
    double next_tick = 0;
    while (!is_drained(loop)) {
        if (poll(files, 2, milliseconds_to_wait(loop)) > 0 && files[0].revents)
            mailbox_deliver(&loop->state.mailbox);
        double now = clock_now();
        if (now >= next_tick) {
            watch(loop, now);
            next_tick = now + 1e-3 * TICK_MILLISECONDS;
        }
        MHD_run(loop->daemon);
    }
    return NULL;
}

/* Limits on connections and time are ours, in roster.c and exchange.c. The library's own timeout is
 * set beyond them: without one it never sweeps up after an HTTP/1.0 stream. */
static struct MHD_Daemon *start_daemon(loop_t *loop)
{
    unsigned backstop = 2 * (unsigned)loop->state.service->config.timeout + 10;
    /* clang-format off */
    return MHD_start_daemon(
        MHD_USE_EPOLL | MHD_USE_NO_LISTEN_SOCKET | MHD_ALLOW_SUSPEND_RESUME, 0, NULL, NULL,
        exchange_on_request, NULL,
        MHD_OPTION_NOTIFY_COMPLETED, exchange_on_end, NULL,
        MHD_OPTION_NOTIFY_CONNECTION, connection_on_change, &loop->state,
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
    mailbox_close(&loop->state.mailbox);
}

bool loop_start(loop_t *loop, service_t *service)
{
    *loop = (loop_t){.state.service = service};
    LIST_INIT(&loop->state.connections);
    if (getrandom(&loop->state.next_request_id, sizeof loop->state.next_request_id, 0) < 0 ||
        !mailbox_open(&loop->state.mailbox))
        return false;
    loop->daemon = start_daemon(loop);
    if (loop->daemon && pthread_create(&loop->thread, NULL, run, loop) == 0)
        return true;
    release(loop);
    return false;
}

static void adopt(void *subject, size_t socket)
{
    loop_t *loop = subject;
    /* The library wants the peer's address, for which we have no use. */
    struct sockaddr_in nobody = {.sin_family = AF_INET};
    MHD_add_connection(loop->daemon, (int)socket, (struct sockaddr *)&nobody, sizeof nobody);
}

void loop_adopt(loop_t *loop, int socket)
{
    mailbox_post(&loop->state.mailbox, (letter_t){adopt, loop, (size_t)socket});
}

static void drain(void *subject, size_t unused)
{
    (void)unused;
    loop_t *loop = subject;
    MHD_run(loop->daemon); /* Newer libraries take up added connections only here. */
    loop->state.draining = true;
    /* Idle connections get just long enough for a request that is already on its way. */
    double soon = clock_now() + GRACE_SECONDS;
    for (connection_t *each = LIST_FIRST(&loop->state.connections); each;
         each = LIST_NEXT(each, link))
        if (!each->exchange.is_open || each->exchange.answered_early)
            each->expires = fmin(each->expires, soon);
}

void loop_drain(loop_t *loop)
{
    mailbox_post(&loop->state.mailbox, (letter_t){drain, loop, 0});
}

bool loop_try_join(loop_t *loop)
{
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    long nanoseconds = until.tv_nsec + TICK_MILLISECONDS * 1000000L;
    until = (struct timespec){until.tv_sec + nanoseconds / 1000000000, nanoseconds % 1000000000};
    if (pthread_timedjoin_np(loop->thread, NULL, &until) != 0)
        return false;
    release(loop);
    return true;
}
