/* One call through api.h, as the server makes it. A broken promise of that header aborts. */
#ifndef TESTS_API_EXCHANGE_H
#define TESTS_API_EXCHANGE_H

#include "host.h"

#include <api.h>
#include <jansson.h>

typedef struct {
    api_route_t route;
    const char *query; /* a=1&b=2, not encoded */
    const char *body;
    size_t length; /* 0 for strlen */
    const char *content_type, *content_encoding, *accept;
    size_t piece;              /* 0 to feed it whole */
    size_t max_body, max_rows; /* 0 for the server's defaults */
    test_host_t *host;         /* NULL for one of its own */
} ask_t;

typedef struct {
    fid_status_t stopped;
    unsigned status;
    size_t blocks, length;
    char *text;
    json_t *json; /* NULL for a table */
    char *warnings_header, *input_header;
} answer_t;

answer_t exchange(ask_t ask);
void answer_free(answer_t *answer);

/* For fuzzers as well as tests, so it does not use cmocka. */
#define REQUIRE(condition) require(condition, #condition, __FILE__, __LINE__)
void require(bool holds, const char *condition, const char *file, int line);

/* A copy with nothing after it, so that a sanitizer sees any read past the end. */
char *exact_copy(const char *bytes, size_t length);

#endif
