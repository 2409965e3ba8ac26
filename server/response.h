/* Sends an answer, with the headers that every answer carries. */
#ifndef RESPONSE_H
#define RESPONSE_H

#include "connection.h"

enum { RESPONSE_MAX_HEADERS = 12 };

typedef struct {
    unsigned status;
    const char *content_type;
    api_text_t body;                       /* must last until the exchange ends, */
    bool body_is_temporary;                /* unless this is set */
    MHD_ContentReaderCallback read_stream; /* in place of a body */
    void *stream;
    struct {
        const char *name, *value;
    } headers[RESPONSE_MAX_HEADERS];
    size_t header_count;
} response_t;

/* Adds nothing if `value` is NULL or empty. */
void response_add(response_t *response, const char *name, const char *value);

/* Inside the library's last callback, or at any time while the body is pending. */
void response_send(response_t *response, connection_t *connection);

#endif
