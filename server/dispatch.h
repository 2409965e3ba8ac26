/* Decides what becomes of a request, and answers those that are not analyses. */
#ifndef DISPATCH_H
#define DISPATCH_H

#include "connection.h"

/* Refuses the request if its headers give cause, and otherwise opens its computation if it needs
 * one. */
void dispatch_admit(connection_t *connection);

/* Answers an admitted request that has no computation. */
void dispatch_answer(connection_t *connection);

#endif
