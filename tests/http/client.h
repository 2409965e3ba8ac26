/* Requests through libcurl, and through a bare socket for those that libcurl would not send. */
#ifndef CLIENT_H
#define CLIENT_H

#include "fixture.h"

#define EIGHT_SCHOOLS                                                                              \
    "{\"id\":[\"A\",\"B\",\"C\",\"D\",\"E\",\"F\",\"G\",\"H\"],"                                   \
    "\"estimate\":[28,8,-3,7,-1,1,18,12],\"se\":[15,10,16,11,9,11,10,18]}"

typedef struct {
    const char *method; /* by default GET, or POST if there is a body */
    const char *path;
    const char *body;
    size_t length; /* by default the body's strlen */
    const char *const *headers;
    bool old_http; /* HTTP/1.0 */
} request_t;

typedef struct {
    long status;
    char *head, *body;
    size_t head_length, length;
    json_t *json; /* NULL if the body is not JSON */
} reply_t;

/* A reply lasts until the next one, from either kind of client. */
const reply_t *fetch(request_t request);
#define FETCH(...) fetch((request_t){__VA_ARGS__})

/* "" if the reply has no such header. */
const char *header_of(const reply_t *reply, const char *name);

void assert_problem(const reply_t *reply, long status, const char *code);
void assert_contains(const char *text, const char *part);

/* Waits until no request holds anything, and requires that the server still answers. */
void assert_all_is_released(void);

/* The value of one series of /metrics, such as `fiducia_threads`. NaN if it is absent. */
double metric(const char *series);

/* {"z":[…]} with a tenth of the rows far from the null. It lasts until the next call. */
const char *z_body(size_t rows);

/* -1 if the connection is refused. */
int wire_open(void);
void wire_send(int wire, const char *text);

/* Opens a connection and sends a POST's head, which declares `length`, and then `body`. */
int wire_post(const char *path, size_t length, const char *body);
int wire_post_all(const char *path, const char *body);

/* Reads until the server closes, and closes too. The status is 0 if nothing came. */
const reply_t *wire_finish(int wire);

/* Opens, sends and finishes. */
const reply_t *wire_exchange(const char *text);

#endif
