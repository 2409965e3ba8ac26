/* What every step of a call shares: where memory comes from, and why the call failed.
 *
 * A function that returns false, or NULL, has recorded the reason in its scope. */
#ifndef BASE_SCOPE_H
#define BASE_SCOPE_H

#include "base/text.h"

#include <fiducia_arena.h>

#define PRINTF_LIKE(pattern, first) __attribute__((format(printf, pattern, first)))

typedef struct {
    unsigned status; /* 0 while all is well */
    const char *code;
    size_t line, column; /* from 1; 0 if there is none */
    bool lists_headers;
    char pointer[256];
    char detail[1536];
} problem_t;

typedef struct {
    const fid_host_t *host;
    double growth; /* by how much a large buffer grows, given how much of the body is to come */
    fid_status_t stopped;
    problem_t problem;
} scope_t;

void scope_init(scope_t *scope, const fid_host_t *host);
bool scope_has_failed(const scope_t *scope);
void *scope_allocate(scope_t *scope, size_t count, size_t size);
void *scope_take(scope_t *scope, fid_arena_t *arena, size_t count, size_t size);

/* False once the host has cancelled the call. */
bool scope_may_go_on(scope_t *scope);

/* These record the problem and add to it. All return false, for the caller to pass on. */
bool refuse(scope_t *scope, unsigned status, const char *code, const char *format, ...)
    PRINTF_LIKE(4, 5);
bool refusal_add(scope_t *scope, const char *format, ...) PRINTF_LIKE(2, 3);
bool refusal_list(scope_t *scope, const char *const *names);

/* For a line or a value past MAX_ITEM_BYTES. */
bool refuse_long_item(scope_t *scope);

/* Each adds one step to the JSON pointer. */
bool refusal_at_key(scope_t *scope, text_t key);
bool refusal_at_index(scope_t *scope, size_t index);

#endif
