#include "upload.h"

#include <string.h>
#include <sys/param.h>

/* Pieces grow with what has arrived, not with what was promised, but in few steps. */
enum { GROWTH = 16 };

struct upload_piece {
    upload_piece_t *next;
    size_t length, capacity;
    char bytes[];
};

static bool has_room(const upload_t *upload)
{
    return upload->last && upload->last->length < upload->last->capacity;
}

static bool add_piece(upload_t *upload, size_t arriving)
{
    size_t capacity = MIN(GROWTH * (upload->received + arriving), UPLOAD_PIECE_SIZE);
    if (upload->declared_length > upload->received)
        capacity = MIN(capacity, upload->declared_length - upload->received);
    upload_piece_t *piece = fid_host_allocate(upload->host, sizeof *piece + capacity, 1);
    if (!piece)
        return false;
    *piece = (upload_piece_t){.capacity = capacity};
    *(upload->last ? &upload->last->next : &upload->first) = piece;
    upload->last = piece;
    return true;
}

size_t upload_add(upload_t *upload, api_text_t data)
{
    if (!has_room(upload) && !add_piece(upload, data.length))
        return 0;
    upload_piece_t *piece = upload->last;
    size_t length = MIN(data.length, piece->capacity - piece->length);
    memcpy(piece->bytes + piece->length, data.bytes, length);
    piece->length += length;
    if (upload->received < 2 && piece->length >= 2)
        upload->is_gzip = memcmp(piece->bytes, "\x1F\x8B", 2) == 0;
    upload->received += length;
    upload->gathered += length;
    return length;
}

bool upload_is_full(const upload_t *upload)
{
    return upload->gathered >= UPLOAD_PIECE_SIZE && !has_room(upload);
}

void upload_hand_over(upload_t *upload)
{
    upload->handed = upload->first;
    upload->first = upload->last = NULL;
    upload->gathered = 0;
}

static void drop_first(const upload_t *upload, upload_piece_t **pieces)
{
    upload_piece_t *first = *pieces;
    *pieces = first->next;
    fid_host_release(upload->host, first);
}

bool upload_feed(upload_t *upload, api_call_t *call, bool last)
{
    if (!upload->handed)
        return api_call_feed(call, (api_text_t){"", 0}, last);
    for (; upload->handed; drop_first(upload, &upload->handed)) {
        const upload_piece_t *piece = upload->handed;
        if (!api_call_feed(call, (api_text_t){piece->bytes, piece->length}, last && !piece->next))
            return false;
    }
    return true;
}

void upload_free(upload_t *upload)
{
    while (upload->first)
        drop_first(upload, &upload->first);
    while (upload->handed)
        drop_first(upload, &upload->handed);
}
