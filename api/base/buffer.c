#include "base/buffer.h"

enum { FIRST_CAPACITY = 128, LARGE = 1 << 20 };

bool buffer_reserve(buffer_t *buffer, scope_t *scope, size_t capacity)
{
    if (capacity <= buffer->capacity)
        return true;
    void *data = scope_allocate(scope, capacity, 1);
    if (!data)
        return false;
    if (buffer->length)
        memcpy(data, buffer->data, buffer->length);
    fid_host_release(scope->host, buffer->data);
    buffer->data = data;
    buffer->capacity = capacity;
    return true;
}

bool buffer_grow(buffer_t *buffer, scope_t *scope, size_t extra)
{
    double growth = buffer->length < LARGE ? 2 : scope->growth;
    size_t grown = (size_t)((double)buffer->length * growth) + extra;
    return buffer_reserve(buffer, scope, grown < FIRST_CAPACITY ? FIRST_CAPACITY : grown);
}

void buffer_free(buffer_t *buffer, scope_t *scope)
{
    fid_host_release(scope->host, buffer->data);
    *buffer = (buffer_t){0};
}
