/* A reply's problem or warnings, which api/ gives as JSON, as lines for a person to read. */
#ifndef MESSAGES_H
#define MESSAGES_H

#include <api.h>
#include <stdio.h>

/* Each returns false if it had no memory. */
bool messages_write_problem(api_text_t problem, FILE *out);

/* `warnings` is the list that Fiducia-Warnings would carry. */
bool messages_write_warnings(const char *warnings, FILE *out);

#endif
