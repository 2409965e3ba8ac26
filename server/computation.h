/* An analysis in flight: reading its body, analysing it and rendering the reply. Each step runs on
 * the loop's own thread if it is trivial, and otherwise in the lane for its cost. All of these
 * functions are for the loop's thread. */
#ifndef COMPUTATION_H
#define COMPUTATION_H

#include "connection.h"

typedef struct computation computation_t;

/* Gives the exchange a computation, or refuses it. */
void computation_open(connection_t *connection);

/* Returns how much of the data it took. If that is not all, it has paused the connection. */
size_t computation_receive(computation_t *computation, api_text_t data);

/* After the body: answers, or pauses the connection until there is more to do. */
void computation_conclude(computation_t *computation);

/* Cancels the exchange's computation, if it has one, and frees it as soon as no worker has it. */
void computation_drop(connection_t *connection);

#endif
