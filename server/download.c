#include "download.h"

#include "call.h"

#include <string.h>
#include <sys/param.h>

enum { WHOLE_CAPACITY = 2 << 20, SLOTS_PER_THREAD = 2, MOST_SLOTS = 16 };

static char *slot_bytes(const download_t *download, size_t slot)
{
    return download->bytes + slot * download->block_capacity;
}

static void render(void *argument, size_t index)
{
    const download_t *download = argument;
    slot_t *slot = &download->slots[index];
    slot->length = api_call_render(download->api, slot->block, slot_bytes(download, index));
}

static void render_whole(download_t *download, const fid_host_t *host)
{
    fid_host_parallel(host, download->blocks, render, download);
    download->whole_length = download->slots[0].length;
    for (size_t i = 1; i < download->blocks; i++) {
        memmove(download->bytes + download->whole_length, slot_bytes(download, i),
                download->slots[i].length);
        download->whole_length += download->slots[i].length;
    }
}

bool download_prepare(download_t *download, const api_call_t *api, const api_reply_t *reply,
                      const fid_host_t *host, size_t threads)
{
    size_t window = MIN(SLOTS_PER_THREAD * threads, MOST_SLOTS);
    bool whole = reply->status != MHD_HTTP_OK || reply->blocks <= window ||
                 reply->blocks * reply->block_capacity <= WHOLE_CAPACITY;
    size_t slot_count = whole ? reply->blocks : window;
    *download = (download_t){
        .api = api,
        .blocks = reply->blocks,
        .block_capacity = reply->block_capacity,
        .slots = fid_host_allocate(host, slot_count, sizeof(slot_t)),
        .slot_count = slot_count,
        .bytes = fid_host_allocate(host, slot_count, reply->block_capacity),
    };
    if (!download->slots || !download->bytes)
        return false;
    for (size_t i = 0; i < slot_count; i++)
        download->slots[i] = (slot_t){.block = i};
    if (whole)
        render_whole(download, host);
    return true;
}

static void render_ahead(void *subject, int slot)
{
    call_t *call = subject;
    render(&call->download, (size_t)slot);
}

static void on_rendered(void *subject, int index)
{
    call_t *call = subject;
    if (!call_take_report(call))
        return;
    slot_t *slot = &call->download.slots[index];
    slot->is_ready = true;
    if (slot->block == call->download.sending)
        exchange_resume(call->connection);
}

static void order_block(call_t *call, size_t block)
{
    int index = (int)(block % call->download.slot_count);
    slot_t *slot = &call->download.slots[index];
    *slot = (slot_t){
        .block = block,
        .job = {.work = {render_ahead, call, index}, .report = {on_rendered, call, index}}};
    call_submit(call, &slot->job);
}

/* Copies from the block whose turn it is, and returns how much: 0 if that block is not ready. */
static size_t copy_next(call_t *call, char *out, size_t room)
{
    download_t *download = &call->download;
    size_t index = download->sending % download->slot_count;
    const slot_t *slot = &download->slots[index];
    if (download->sending == download->blocks || !slot->is_ready)
        return 0;
    size_t length = MIN(room, slot->length - download->sent);
    memcpy(out, slot_bytes(download, index) + download->sent, length);
    download->sent += length;
    if (download->sent == slot->length) {
        size_t successor = download->sending++ + download->slot_count;
        download->sent = 0;
        if (successor < download->blocks)
            order_block(call, successor);
    }
    return length;
}

static ssize_t read_stream(void *stream, uint64_t position, char *out, size_t room)
{
    (void)position;
    call_t *call = stream;
    if (call->download.sending == call->download.blocks)
        return MHD_CONTENT_READER_END_OF_STREAM;
    size_t filled = 0;
    for (size_t copied = 1; copied > 0 && filled < room; filled += copied)
        copied = copy_next(call, out + filled, room - filled);
    if (filled == 0)
        exchange_pause(call->connection);
    return (ssize_t)filled;
}

void download_start(call_t *call, response_t *response)
{
    const download_t *download = &call->download;
    if (download->whole_length > 0) {
        response->body = (api_text_t){download->bytes, download->whole_length};
        return;
    }
    for (size_t block = 0; block < download->slot_count; block++)
        order_block(call, block);
    response->read_stream = read_stream;
    response->stream = call;
}

void download_free(download_t *download, const fid_host_t *host)
{
    fid_host_release(host, download->slots);
    fid_host_release(host, download->bytes);
}
