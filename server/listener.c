#include "listener.h"

#include <err.h>
#include <errno.h>
#include <netdb.h>
#include <poll.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <unistd.h>

enum { SHORTAGE_MILLISECONDS = 5, PROBE_SECONDS = 3 };

typedef bool attach_t(int socket, const struct addrinfo *address);

static bool attach_as_server(int socket, const struct addrinfo *address)
{
    if (address->ai_family == AF_INET6) /* so that :: takes IPv4 too, whatever the system's habit */
        setsockopt(socket, IPPROTO_IPV6, IPV6_V6ONLY, &(int){0}, sizeof(int));
    return setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) == 0 &&
           bind(socket, address->ai_addr, address->ai_addrlen) == 0 &&
           listen(socket, SOMAXCONN) == 0;
}

static bool attach_as_client(int socket, const struct addrinfo *address)
{
    struct timeval patience = {.tv_sec = PROBE_SECONDS};
    return setsockopt(socket, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience) == 0 &&
           setsockopt(socket, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience) == 0 &&
           connect(socket, address->ai_addr, address->ai_addrlen) == 0;
}

/* -1 on failure, with the reason. */
static int open_at(const char *host, size_t port, int flags, attach_t *attach, const char **reason)
{
    char digits[8];
    snprintf(digits, sizeof digits, "%zu", port);
    struct addrinfo *address;
    int failure =
        getaddrinfo(host, digits, &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &address);
    if (failure) {
        *reason = gai_strerror(failure);
        return -1;
    }
    int opened = socket(address->ai_family, SOCK_STREAM | SOCK_CLOEXEC | flags, 0);
    if (opened < 0 || !attach(opened, address)) {
        *reason = strerror(errno);
        if (opened >= 0)
            close(opened);
        opened = -1;
    }
    freeaddrinfo(address);
    return opened;
}

/* -1 on failure, which it reports as "cannot <verb> …". */
static int open_socket(const config_t *config, int flags, attach_t *attach, const char *verb)
{
    const char *reason = "";
    int opened = open_at(config->host, config->port, flags, attach, &reason);
    /* :: is every address, also on a system that has no IPv6. */
    if (opened < 0 && errno != EADDRINUSE && strcmp(config->host, "::") == 0)
        opened = open_at("0.0.0.0", config->port, flags, attach, &reason);
    if (opened < 0)
        warnx("cannot %s --host %s --port %zu: %s", verb, config->host, config->port, reason);
    return opened;
}

bool listener_open(listener_t *listener, const config_t *config)
{
    listener->socket = open_socket(config, SOCK_NONBLOCK, attach_as_server, "listen on");
    if (listener->socket < 0)
        return false;
    struct sockaddr_storage address;
    socklen_t length = sizeof address;
    char host[80] = "";
    char port[8] = "";
    getsockname(listener->socket, (struct sockaddr *)&address, &length);
    getnameinfo((struct sockaddr *)&address, length, host, sizeof host, port, sizeof port,
                NI_NUMERICHOST | NI_NUMERICSERV);
    snprintf(listener->url, sizeof listener->url,
             strchr(host, ':') ? "http://[%s]:%s" : "http://%s:%s", host, port);
    return true;
}

int listener_accept(const listener_t *listener)
{
    int client = accept4(listener->socket, NULL, NULL, SOCK_NONBLOCK | SOCK_CLOEXEC);
    /* Short of files or memory, the socket stays readable, and trying again at once would spin. */
    if (client < 0 && errno != EAGAIN)
        poll(NULL, 0, SHORTAGE_MILLISECONDS);
    return client;
}

bool listener_is_ready(const config_t *config)
{
    static const char request[] = "GET /readyz HTTP/1.0\r\n\r\n";
    int server = open_socket(config, 0, attach_as_client, "reach");
    if (server < 0)
        return false;
    char reply[1024] = "";
    bool answered = send(server, request, strlen(request), MSG_NOSIGNAL) > 0 &&
                    recv(server, reply, sizeof reply - 1, MSG_WAITALL) > 0;
    close(server);
    return answered && strncmp(reply + strlen("HTTP/1.x "), "200", 3) == 0;
}
