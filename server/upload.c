#include "upload.h"

#include <string.h>
#include <sys/param.h>

/* A piece grows with what has arrived, not with what was promised, but in few steps. */
enum { GROWTH = 16 };

static bool reserve(upload_t *upload, size_t needed)
{
    piece_t *piece = &upload->filling;
    if (needed <= piece->capacity)
        return true;
    size_t capacity = MIN(GROWTH * needed, UPLOAD_PIECE_SIZE);
    if (upload->declared_length >= needed)
        capacity = MIN(capacity, upload->declared_length);
    char *bytes = fid_host_allocate(upload->host, capacity, 1);
    if (!bytes)
        return false;
    if (piece->length > 0)
        memcpy(bytes, piece->bytes, piece->length);
    fid_host_release(upload->host, piece->bytes);
    piece->bytes = bytes;
    piece->capacity = capacity;
    return true;
}

size_t upload_add(upload_t *upload, api_text_t data)
{
    piece_t *piece = &upload->filling;
    size_t length = MIN(data.length, UPLOAD_PIECE_SIZE - piece->length);
    if (!reserve(upload, piece->length + length))
        return 0;
    memcpy(piece->bytes + piece->length, data.bytes, length);
    piece->length += length;
    return length;
}

bool upload_is_full(const upload_t *upload)
{
    return upload->filling.length == UPLOAD_PIECE_SIZE;
}

void upload_hand_over(upload_t *upload)
{
    piece_t spent = upload->handed;
    upload->handed = upload->filling;
    upload->filling = (piece_t){.bytes = spent.bytes, .capacity = spent.capacity};
}

api_text_t upload_handed(const upload_t *upload)
{
    const piece_t *piece = &upload->handed;
    return (api_text_t){piece->bytes ? piece->bytes : "", piece->length};
}

void upload_free(upload_t *upload)
{
    fid_host_release(upload->host, upload->filling.bytes);
    fid_host_release(upload->host, upload->handed.bytes);
}
