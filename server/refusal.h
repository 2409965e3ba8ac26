/* The problems that the server raises itself. Those about a request's content come from api/. */
#ifndef REFUSAL_H
#define REFUSAL_H

#include "exchange.h"

typedef enum {
    REFUSAL_NONE,
    REFUSAL_UNCLEAR_LENGTH,
    REFUSAL_UNAUTHORIZED,
    REFUSAL_NOT_FOUND,
    REFUSAL_WRONG_METHOD,
    REFUSAL_SLOW_UPLOAD,
    REFUSAL_BODY_TOO_LARGE,
    REFUSAL_NEVER_FITS,
    REFUSAL_MEMORY_BUSY,
    REFUSAL_QUEUE_FULL,
    REFUSAL_DEADLINE,
    REFUSAL_STOPPING
} refusal_t;

void exchange_refuse(connection_t *connection, refusal_t refusal);

#endif
