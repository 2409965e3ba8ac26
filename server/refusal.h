/* The problems that the server raises itself. Those about a request's content come from api/. */
#ifndef REFUSAL_H
#define REFUSAL_H

#include "connection.h"

/* Limits on a form's fields, apart from its file. */
enum { MULTIPART_MAX_FIELDS = 100, MULTIPART_MAX_TEXT = 256 << 10 };

typedef enum {
    REFUSAL_NONE,
    REFUSAL_BAD_HEADER,
    REFUSAL_UNCLEAR_LENGTH,
    REFUSAL_BAD_FORM,
    REFUSAL_NOT_ONE_FILE,
    REFUSAL_UNAUTHORIZED,
    REFUSAL_NOT_FOUND,
    REFUSAL_WRONG_METHOD,
    REFUSAL_SLOW_UPLOAD,
    REFUSAL_BODY_TOO_LARGE,
    REFUSAL_NEVER_FITS,
    REFUSAL_FIELDS_TOO_LARGE,
    REFUSAL_MEMORY_BUSY,
    REFUSAL_QUEUE_FULL,
    REFUSAL_DEADLINE,
    REFUSAL_STOPPING
} refusal_t;

void refusal_send(connection_t *connection, refusal_t refusal);

/* `cost` is the estimate that was past --max-cost. */
void refusal_send_too_costly(connection_t *connection, double cost);

#endif
