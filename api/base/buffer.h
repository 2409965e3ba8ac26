/* Bytes that grow, on the host's memory. A zeroed buffer is empty. */
#ifndef BASE_BUFFER_H
#define BASE_BUFFER_H

#include "base/scope.h"

typedef struct {
    void *data;
    size_t length, capacity;
} buffer_t;

/* Makes the capacity at least `capacity`, and no more than that. */
bool buffer_reserve(buffer_t *buffer, scope_t *scope, size_t capacity);
bool buffer_grow(buffer_t *buffer, scope_t *scope, size_t extra);
void buffer_free(buffer_t *buffer, scope_t *scope);

/* Adds `extra` bytes, more than 0, for the caller to fill. */
static inline void *buffer_extend(buffer_t *buffer, scope_t *scope, size_t extra)
{
    if (extra > buffer->capacity - buffer->length && !buffer_grow(buffer, scope, extra))
        return NULL;
    buffer->length += extra;
    return (char *)buffer->data + buffer->length - extra;
}

static inline bool buffer_append(buffer_t *buffer, scope_t *scope, const void *data, size_t length)
{
    if (!length)
        return true;
    void *room = buffer_extend(buffer, scope, length);
    if (room)
        memcpy(room, data, length);
    return room != NULL;
}

static inline text_t buffer_text(const buffer_t *buffer)
{
    return (text_t){buffer->data ? buffer->data : "", buffer->length};
}

#endif
