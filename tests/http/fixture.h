/* The real server, started for a test. Whatever goes wrong here fails that test. */
#ifndef FIXTURE_H
#define FIXTURE_H

#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <jansson.h>
#include <sys/types.h>

#define LIST(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Retries until the condition holds. The bound only keeps a broken server from hanging the run. */
#define EVENTUALLY(condition)                                                                      \
    for (int tries = 0; !(condition); tries++)                                                     \
    wait_a_little(tries, #condition)

void wait_a_little(int tries, const char *condition);

/* Starts FIDUCIA_BINARY on a free port. One runs at a time. */
void server_start(const char *const *flags);
void server_signal(int number);
const char *server_url(void);

/* A setup: the server at FIDUCIA_URL, or else one with default settings. */
int server_find(void **state);

/* A teardown, which requires a clean exit. */
int server_stop(void **state);
#define SERVER_TEST(test) cmocka_unit_test_teardown(test, server_stop)

/* Everything that the server has logged. It lasts until the next call. */
const char *server_log(void);

/* Waits for the log line of the request with this id. The caller frees it. */
json_t *server_log_line(const char *request_id);

/* Runs the binary to its end and returns its exit status. `output` gets both of its streams. */
int run_binary(const char *const *flags, char *output, size_t size);

#endif
