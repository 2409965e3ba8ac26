/* Small blocks that are freed together, and Jansson's values among them. */
#ifndef BASE_ARENA_H
#define BASE_ARENA_H

#include "base/scope.h"

#include <jansson.h>

typedef struct arena_chunk arena_chunk_t;

/* Start from {.scope = ...}. */
typedef struct {
    scope_t *scope;
    arena_chunk_t *newest;
    size_t used;
} arena_t;

/* Sends Jansson's allocations to the arena that is parsing on the same thread. */
void arena_adopt_jansson(void);

void *arena_allocate(arena_t *arena, size_t bytes);

/* Runs `make` with Jansson's memory in the arena. NULL if memory ran out, which ends `make` early.
 */
const json_t *arena_make(arena_t *arena, const json_t *(*make)(void *), void *argument);

/* Jansson's reading of any JSON value, which lives as long as the arena's blocks and needs no
 * json_decref. NULL with `error` set, unless memory ran out. */
const json_t *arena_parse(arena_t *arena, text_t text, json_error_t *error);

/* Ends the life of every block, but keeps some memory for the next ones. */
void arena_reset(arena_t *arena);
void arena_free(arena_t *arena);

static inline text_t json_text(const json_t *string)
{
    return (text_t){json_string_value(string), json_string_length(string)};
}

#endif
