/* Decides what becomes of a request, and answers those that are not analyses. */
#ifndef DISPATCH_H
#define DISPATCH_H

#include "exchange.h"

/* Refuses the request if its headers give cause, and otherwise opens its call if it needs one. */
void dispatch_admit(connection_t *connection, const char *path);

/* Answers an admitted request that has no call. */
void dispatch_answer(connection_t *connection, const char *path);

#endif
