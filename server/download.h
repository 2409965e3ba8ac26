/* Renders a reply. A short one is made whole and sent with its length. A long one is streamed
 * through a window of blocks, which workers refill as the client takes them. */
#ifndef DOWNLOAD_H
#define DOWNLOAD_H

#include "response.h"

typedef struct {
    job_t job;
    size_t block, length;
    bool is_ready;
} slot_t;

typedef struct {
    const api_call_t *api;
    size_t blocks, block_capacity;
    slot_t *slots; /* block b is made in slot b % slot_count */
    size_t slot_count;
    char *bytes;          /* block_capacity for each slot */
    size_t whole_length;  /* 0 if the reply is streamed */
    size_t sending, sent; /* the block that the client is taking, and how much of it has gone */
} download_t;

/* On any thread. False if there is no memory. */
bool download_prepare(download_t *download, const api_call_t *api, const api_reply_t *reply,
                      const fid_host_t *host, size_t threads);

/* On the loop's thread: gives the response its body. */
void download_start(struct call *call, response_t *response);

void download_free(download_t *download, const fid_host_t *host);

#endif
