#include "call.h"

#include "refusal.h"
#include "request.h"
#include "response.h"

#include <stdlib.h>

enum {
    /* A plain body up to this size is read on the loop's thread, in well under a millisecond. */
    INLINE_BODY = 32 << 10,
    /* Unmapping more than this would hold up the loop. */
    INLINE_RELEASE = 16 << 20
};

/* ---- What the call lends to the layers below ---- */

static void *host_allocate(void *call, size_t bytes)
{
    return account_allocate(&((call_t *)call)->account, bytes);
}

static void host_release(void *call, void *block)
{
    account_release(&((call_t *)call)->account, block);
}

static bool host_cancelled(void *call)
{
    return ((call_t *)call)->cancelled;
}

static void host_parallel(void *context, size_t tasks, fid_task_t *task, void *argument)
{
    const call_t *call = context;
    if (call->uses_workers && tasks > 1)
        pool_parallel(call->loop->service->pool, tasks, task, argument);
    else
        fid_host_parallel(NULL, tasks, task, argument);
}

/* ---- Beginning and end ---- */

call_t *call_open(connection_t *connection)
{
    loop_t *loop = connection->loop;
    call_t *call = malloc(sizeof *call);
    if (!call)
        return NULL;
    *call = (call_t){
        .loop = loop,
        .connection = connection,
        .account.budget = &loop->service->budget,
        .host = {call, host_allocate, host_release, host_cancelled, host_parallel},
        .upload = {.host = &call->host, .declared_length = connection->exchange.declared_length},
    };
    loop->calls++;
    loop->service->metrics.in_flight++;
    return call;
}

static void release(void *subject, int unused)
{
    (void)unused;
    call_t *call = subject;
    upload_free(&call->upload);
    download_free(&call->download, &call->host);
    if (call->api)
        api_call_free(call->api);
    call->loop->service->metrics.in_flight--;
    free(call);
}

/* Each worker's heap would otherwise keep what it held while reading a large body. */
static void release_large(void *subject, int unused)
{
    release(subject, unused);
    memory_trim();
}

void call_abandon(call_t *call)
{
    call->connection = NULL;
    call->cancelled = true;
    if (call->jobs_out > 0)
        return;
    call->loop->calls--;
    if (call->account.used <= INLINE_RELEASE) {
        release(call, 0);
        return;
    }
    call->job = (job_t){.work = {release_large, call, 0}};
    pool_submit(call->loop->service->pool, &call->job);
}

/* ---- Steps, on either kind of thread ---- */

static void finish(call_t *call)
{
    const api_reply_t *reply = api_call_finish(call->api);
    size_t threads = call->loop->service->settings.threads;
    if (reply->stopped == FID_OK &&
        download_prepare(&call->download, call->api, reply, &call->host, threads))
        call->reply = reply;
    call->finished = true;
}

enum { STEP_FEED, STEP_FEED_LAST, STEP_FINISH };

static void take_step(void *subject, int step)
{
    call_t *call = subject;
    if (call->cancelled)
        return;
    if (step == STEP_FINISH ||
        !api_call_feed(call->api, upload_handed(&call->upload), step == STEP_FEED_LAST) ||
        step == STEP_FEED_LAST)
        finish(call);
}

/* ---- On the loop's thread ---- */

static void refuse_for_memory(call_t *call)
{
    exchange_refuse(call->connection,
                    call->account.outgrew_budget ? REFUSAL_NEVER_FITS : REFUSAL_MEMORY_BUSY);
}

static void answer(call_t *call)
{
    const api_reply_t *reply = call->reply;
    if (!reply) {
        refuse_for_memory(call);
        return;
    }
    response_t response = {.status = reply->status, .content_type = reply->content_type};
    response_add(&response, "Fiducia-Warnings", reply->warnings_header);
    response_add(&response, "Fiducia-Input", reply->input_header);
    download_start(call, &response);
    call->connection->exchange.rows = reply->rows;
    response_send(&response, call->connection);
}

bool call_take_report(call_t *call)
{
    call->jobs_out--;
    if (call->connection)
        return true;
    call_abandon(call);
    return false;
}

static void on_step_taken(void *subject, int unused)
{
    (void)unused;
    call_t *call = subject;
    if (!call_take_report(call))
        return;
    connection_t *connection = call->connection;
    if (call->finished && connection->exchange.body_pending) {
        answer(call);
        exchange_drop_call(connection);
    }
    exchange_resume(connection);
}

void call_submit(call_t *call, job_t *job)
{
    job->reply_to = &call->loop->mailbox;
    call->jobs_out++;
    pool_submit(call->loop->service->pool, job);
}

/* A full queue turns away only calls that no worker has yet spent time on. */
static bool delegate(call_t *call, int step)
{
    service_t *service = call->loop->service;
    if (!call->uses_workers && pool_waiting(service->pool) >= service->settings.max_queue) {
        exchange_refuse(call->connection, REFUSAL_QUEUE_FULL);
        return false;
    }
    call->uses_workers = true;
    call->job = (job_t){.work = {take_step, call, step}, .report = {on_step_taken, call, 0}};
    call_submit(call, &call->job);
    return true;
}

/* Sets the gathered piece aside for feeding. The layers below hear of a call only now, so that a
 * client that sends little holds little. */
static bool hand_over_piece(call_t *call)
{
    if (!call->api)
        call->api = request_open(call->connection, &call->host);
    if (!call->api) {
        refuse_for_memory(call);
        return false;
    }
    upload_hand_over(&call->upload);
    return true;
}

size_t call_receive(call_t *call, api_text_t data)
{
    size_t taken = 0;
    while (taken < data.length) {
        if (upload_is_full(&call->upload) && call->jobs_out > 0) {
            exchange_pause(call->connection);
            return taken;
        }
        if (upload_is_full(&call->upload) && !(hand_over_piece(call) && delegate(call, STEP_FEED)))
            break;
        size_t added =
            upload_add(&call->upload, (api_text_t){data.bytes + taken, data.length - taken});
        if (added == 0) {
            refuse_for_memory(call);
            break;
        }
        taken += added;
    }
    return data.length;
}

static bool has_small_plain_body(const call_t *call)
{
    return call->connection->exchange.received <= INLINE_BODY &&
           !exchange_header(call->connection, "Content-Encoding");
}

/* False if it refused the request. */
static bool feed_last_piece(call_t *call)
{
    if (!hand_over_piece(call))
        return false;
    if (!has_small_plain_body(call))
        return delegate(call, STEP_FEED_LAST);
    if (api_call_feed(call->api, upload_handed(&call->upload), true) &&
        !api_call_is_quick(call->api))
        return delegate(call, STEP_FINISH);
    finish(call);
    return true;
}

void call_conclude(call_t *call)
{
    if (call->jobs_out == 0 && !call->finished && !feed_last_piece(call))
        return;
    if (call->jobs_out > 0)
        exchange_pause(call->connection);
    else
        answer(call);
}
