/* libFuzzer's input is what a client sends, through a loopback socket, to a server that runs in
 * this process so that its coverage is seen. Beyond the sanitizers' checks, whatever comes back
 * must be HTTP, the server must stay ready, and it must give back all that it lent. */
#include "../http/client.h"
#include "server.h"

#include <api.h>
#include <poll.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum { QUIET_MILLISECONDS = 5, INPUTS_BETWEEN_CHECKS = 500 };

int LLVMFuzzerInitialize(int *count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void *serve(void *unused)
{
    config_t config;
    char complaint[SETTING_TEXT_SIZE];
    char *const flags[] = {"--port=0",        "--threads=2",     "--max-body=2K",
                           "--max-cost=0.05", "--cors-origin=*", NULL};
    if (config_read(&config, &(machine_t){2, 1 << 30}, flags, complaint))
        server_run(&config);
    abort();
}

/* The server's first line of log says where it is. The rest is thrown away. */
int LLVMFuzzerInitialize(int *count, char ***arguments)
{
    int log[2];
    pthread_t thread;
    api_init();
    if (pipe(log) != 0 || dup2(log[1], STDOUT_FILENO) < 0 ||
        pthread_create(&thread, NULL, serve, NULL) != 0)
        abort();
    json_t *line = json_loadfd(log[0], JSON_DISABLE_EOF_CHECK, NULL);
    setenv("FIDUCIA_URL", json_string_value(json_object_get(line, "url")), 1);
    setenv("CMOCKA_TEST_ABORT", "1", 1);
    json_decref(line);
    close(log[0]);
    return server_find(NULL);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static size_t inputs;
    static char reply[1 << 16];
    int wire = wire_open();
    assert_true(wire >= 0);
    send(wire, data, size, MSG_NOSIGNAL);
    size_t received = 0;
    while (poll(&(struct pollfd){.fd = wire, .events = POLLIN}, 1, QUIET_MILLISECONDS) > 0) {
        ssize_t length = recv(wire, reply, sizeof reply, 0);
        if (length <= 0)
            break;
        assert_true(received > 0 || strncmp(reply, "HTTP/1.", strlen("HTTP/1.")) == 0);
        received += (size_t)length;
    }
    /* Half the clients leave with a reset. */
    setsockopt(wire, SOL_SOCKET, SO_LINGER, &(struct linger){size % 2, 0}, sizeof(struct linger));
    close(wire);
    if (++inputs % INPUTS_BETWEEN_CHECKS == 0) {
        EVENTUALLY(metric("fiducia_requests_in_flight") == 0);
        EVENTUALLY(metric("fiducia_memory_used_bytes") == 0);
    }
    return 0;
}
