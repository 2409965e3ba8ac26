#include "base/scope.h"

#include "base/bounds.h"

#include <stdarg.h>
#include <stdio.h>

void scope_init(scope_t *scope, const fid_host_t *host)
{
    *scope = (scope_t){.host = host, .growth = 2};
}

bool scope_has_failed(const scope_t *scope)
{
    return scope->stopped != FID_OK || scope->problem.status != 0;
}

void *scope_allocate(scope_t *scope, size_t count, size_t size)
{
    void *block = fid_host_allocate(scope->host, count ? count : 1, size);
    if (!block)
        scope->stopped = FID_NO_MEMORY;
    return block;
}

void *scope_take(scope_t *scope, fid_arena_t *arena, size_t count, size_t size)
{
    void *block = fid_arena_take(arena, count, size);
    if (!block)
        scope->stopped = FID_NO_MEMORY;
    return block;
}

bool scope_may_go_on(scope_t *scope)
{
    if (!fid_host_cancelled(scope->host))
        return true;
    scope->stopped = FID_CANCELLED;
    return false;
}

PRINTF_LIKE(2, 0) static void add_detail(problem_t *problem, const char *format, va_list arguments)
{
    size_t used = strlen(problem->detail);
    (void)vsnprintf(problem->detail + used, sizeof problem->detail - used, format, arguments);
}

bool refuse(scope_t *scope, unsigned status, const char *code, const char *format, ...)
{
    scope->problem = (problem_t){.status = status, .code = code};
    va_list arguments;
    va_start(arguments, format);
    add_detail(&scope->problem, format, arguments);
    va_end(arguments);
    return false;
}

bool refusal_add(scope_t *scope, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_detail(&scope->problem, format, arguments);
    va_end(arguments);
    return false;
}

bool refusal_list(scope_t *scope, const char *const *names)
{
    for (size_t i = 0; names[i]; i++)
        refusal_add(scope, "%s%s", names[i], names[i + 1] ? ", " : ".");
    return false;
}

bool refuse_long_item(scope_t *scope)
{
    return refuse(scope, 422, "limit_exceeded",
                  "A line or a value in the body is longer than the limit of %d bytes. Is a "
                  "closing quote missing?",
                  MAX_ITEM_BYTES);
}

/* RFC 6901. A key too long for the pointer is cut short. */
bool refusal_at_key(scope_t *scope, text_t key)
{
    char *pointer = scope->problem.pointer;
    size_t used = strlen(pointer), room = sizeof scope->problem.pointer - sizeof "~0";
    if (used < room)
        pointer[used++] = '/';
    for (size_t i = 0; i < key.length && used < room; i++) {
        char c = key.bytes[i];
        if (c == '~' || c == '/') {
            pointer[used++] = '~';
            c = c == '~' ? '0' : '1';
        }
        pointer[used++] = c;
    }
    pointer[used] = '\0';
    return false;
}

bool refusal_at_index(scope_t *scope, size_t index)
{
    char digits[24];
    (void)snprintf(digits, sizeof digits, "%zu", index);
    return refusal_at_key(scope, text_of(digits));
}
