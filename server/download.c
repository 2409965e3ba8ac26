#include "download.h"

#include <string.h>
#include <sys/param.h>

enum { WHOLE_CAPACITY = 2 << 20, SLOTS_PER_THREAD = 2, MOST_SLOTS = 16 };

bool download_prepare(download_t *download, const api_call_t *call, const api_reply_t *reply,
                      const fid_host_t *host, size_t threads)
{
    size_t window = MIN(SLOTS_PER_THREAD * threads, MOST_SLOTS);
    bool whole = reply->status != 200 || reply->blocks <= window ||
                 reply->blocks * reply->block_capacity <= WHOLE_CAPACITY;
    size_t slot_count = whole ? reply->blocks : window;
    *download = (download_t){
        .call = call,
        .blocks = reply->blocks,
        .block_capacity = reply->block_capacity,
        .slots = fid_host_allocate(host, slot_count, sizeof(download_slot_t)),
        .slot_count = slot_count,
        .bytes = fid_host_allocate(host, slot_count, reply->block_capacity),
    };
    return download->slots && download->bytes;
}

void download_free(download_t *download, const fid_host_t *host)
{
    fid_host_release(host, download->slots);
    fid_host_release(host, download->bytes);
}

static char *slot_bytes(const download_t *download, size_t slot)
{
    return download->bytes + slot * download->block_capacity;
}

bool download_claim(download_t *download, size_t *slot)
{
    if (download->claimed == MIN(download->blocks, download->sending + download->slot_count))
        return false;
    *slot = download->claimed % download->slot_count;
    download->slots[*slot] = (download_slot_t){.block = download->claimed++};
    return true;
}

void download_render(void *download, size_t slot)
{
    const download_t *window = download;
    window->slots[slot].length =
        api_call_render(window->call, window->slots[slot].block, slot_bytes(window, slot));
}

api_text_t download_next(download_t *download, const fid_host_t *host)
{
    size_t count = 0;
    for (size_t slot; download_claim(download, &slot);)
        count++;
    fid_host_parallel(host, count, download_render, download);
    size_t length = 0;
    for (size_t slot = 0; slot < count; length += download->slots[slot++].length)
        memmove(download->bytes + length, slot_bytes(download, slot), download->slots[slot].length);
    download->sending += count;
    return (api_text_t){download->bytes, length};
}

size_t download_copy(download_t *download, char *out, size_t room)
{
    size_t filled = 0;
    while (filled < room && download->sending < download->claimed) {
        size_t index = download->sending % download->slot_count;
        const download_slot_t *slot = &download->slots[index];
        if (!slot->is_ready)
            break;
        size_t length = MIN(room - filled, slot->length - download->sent);
        memcpy(out + filled, slot_bytes(download, index) + download->sent, length);
        filled += length;
        download->sent += length;
        if (download->sent == slot->length) {
            download->sending++;
            download->sent = 0;
        }
    }
    return filled;
}
