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
int server_logged_status(const char *request_id);

typedef struct {
    int status;
    char *output, *errors;
} run_t;

/* Runs the binary to its end, with `input` on standard input. Standard output goes to the file
 * `output_path`, if that is not NULL. The result lasts until the next. */
const run_t *run_binary(const char *const *arguments, const char *input, const char *output_path);
#define RUN(input, ...) run_binary(LIST(__VA_ARGS__), input, NULL)

#endif
