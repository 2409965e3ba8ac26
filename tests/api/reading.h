/* Checks on reading a body into a sheet, shared by the tests and the fuzzers. A failure aborts. */
#ifndef TESTS_API_READING_H
#define TESTS_API_READING_H

#include <api.h>

/* The body gives the same sheet, or is refused alike, whole and in pieces. */
void require_same_in_pieces(api_text_t body, size_t piece);

/* The body, which opens with { or [, is refused if Jansson refuses it, is called broken only then,
 * and otherwise has Jansson's values. Returns whether it was read. */
bool require_same_as_jansson(api_text_t body);

#endif
