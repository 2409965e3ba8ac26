/* Renders a reply through a window of blocks. A short reply fits in the window whole. For a long
 * one, each slot is made again for a later block once its own has been taken. */
#ifndef DOWNLOAD_H
#define DOWNLOAD_H

#include "pool.h"

#include <api.h>

typedef struct {
    pool_job_t job;
    size_t block, length;
    bool is_ready;
} download_slot_t;

typedef struct {
    const api_call_t *call;
    size_t blocks, block_capacity;
    download_slot_t *slots; /* block b is made in slot b % slot_count */
    size_t slot_count;
    char *bytes;          /* block_capacity for each slot */
    size_t claimed;       /* blocks that have been given a slot */
    size_t sending, sent; /* the block that is being taken, and how much of it has gone */
} download_t;

/* False if there is no memory. */
bool download_prepare(download_t *download, const api_call_t *call, const api_reply_t *reply,
                      const fid_host_t *host, size_t threads);
void download_free(download_t *download, const fid_host_t *host);

/* Renders the next windowful in parallel. It is empty after the last. */
api_text_t download_next(download_t *download, const fid_host_t *host);

/* ---- In place of download_next, for a sender that cannot wait ---- */

/* Gives a free slot to the next block, and names it. False if there is no slot or no block. */
bool download_claim(download_t *download, size_t *slot);

/* A fid_task_t, for any thread. The caller then marks the slot ready. */
void download_render(void *download, size_t slot);

/* Copies from ready blocks, in order, and returns how much. */
size_t download_copy(download_t *download, char *out, size_t room);

#endif
