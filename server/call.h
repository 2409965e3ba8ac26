/* An analysis in flight. call.c decides which thread takes each step, upload.c gathers the body,
 * and download.c renders the reply.
 *
 * The loop's thread owns the call. While a job is out, its worker has `api`, `finished`, `reply`
 * and the piece or block that it was given, and the loop leaves those alone. */
#ifndef CALL_H
#define CALL_H

#include "download.h"
#include "exchange.h"
#include "upload.h"

typedef struct call {
    loop_t *loop;
    connection_t *connection; /* NULL once abandoned */
    account_t account;
    fid_host_t host;
    atomic_bool cancelled;
    api_call_t *api;
    upload_t upload;
    job_t job;
    size_t jobs_out;
    bool uses_workers;
    bool finished;
    const api_reply_t *reply; /* once finished; NULL if memory or time ran out */
    download_t download;
} call_t;

/* NULL if there is no memory. */
call_t *call_open(connection_t *connection);

/* Returns how much of the data it took. If that is not all, it has paused the connection. */
size_t call_receive(call_t *call, api_text_t data);

/* After the body: answers, or pauses the connection until there is more to do. */
void call_conclude(call_t *call);

/* Cancels the call, and frees it as soon as no worker has it. */
void call_abandon(call_t *call);

/* Sends a job to the workers. Its report must begin with call_take_report, and stop there if that
 * returns false: the call was abandoned, and may be gone. */
void call_submit(call_t *call, job_t *job);
bool call_take_report(call_t *call);

#endif
