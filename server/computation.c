#include "computation.h"

#include "download.h"
#include "lease.h"
#include "request.h"
#include "response.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Costs, in CPU seconds. */
static const double INLINE_COST = 0.001; /* the most for a step on the loop's thread */
static const double PIECE_COST = 0.01;   /* of one piece of a long body or reply */
static const double GZIP_COST = 0.5;     /* the most that is feared of a compressed piece */

enum {
    GZIP_RATIO = 1032,         /* deflate's greatest */
    INLINE_RELEASE = 16 << 20, /* unmapping more than this would hold up the loop */
};

enum { STEP_READ, STEP_READ_LAST, STEP_ANALYSE };

struct computation {
    loop_state_t *loop;
    connection_t *connection; /* NULL once dropped */
    lease_t lease;
    multipart_t *form; /* if the body is one */
    upload_t upload;
    pool_job_t job;
    size_t jobs_out;
    bool is_streaming;
    double allowance; /* the greatest cost that the step in hand may go on to spend */
    /* While a job is out, its worker has these, and the pieces or the block that it was given. */
    api_call_t *call;
    bool is_read, is_analysed;
    double cost;              /* of what follows reading */
    const api_reply_t *reply; /* NULL if memory or time ran out */
    api_text_t whole_reply;   /* empty if it is streamed */
    download_t download;
};

/* ---- Beginning and end ---- */

static void refuse(computation_t *computation, refusal_t refusal)
{
    bool never_fits = refusal == REFUSAL_MEMORY_BUSY && computation->lease.account.outgrew_budget;
    refusal_send(computation->connection, never_fits ? REFUSAL_NEVER_FITS : refusal);
}

void computation_open(connection_t *connection)
{
    computation_t *computation = connection->exchange.computation = malloc(sizeof *computation);
    if (!computation) {
        refusal_send(connection, REFUSAL_MEMORY_BUSY);
        return;
    }
    *computation = (computation_t){.loop = connection->loop,
                                   .connection = connection,
                                   .upload.host = &computation->lease.host,
                                   .upload.declared_length = connection->exchange.declared_length};
    lease_init(&computation->lease, &connection->service->budget);
    connection->loop->computations++;
    connection->service->metrics.in_flight++;
    if (multipart_is_declared(connection) &&
        !(computation->form = multipart_open(connection, &computation->upload)))
        refuse(computation, REFUSAL_MEMORY_BUSY);
}

static void release(void *subject, size_t trim)
{
    computation_t *computation = subject;
    multipart_free(computation->form);
    upload_free(&computation->upload);
    download_free(&computation->download, &computation->lease.host);
    api_call_free(computation->call);
    computation->loop->service->metrics.in_flight--;
    free(computation);
    if (trim) /* Each worker's heap would otherwise keep what it held for a large body. */
        memory_trim();
}

static void release_if_unused(computation_t *computation)
{
    if (computation->jobs_out > 0)
        return;
    computation->loop->computations--;
    if (computation->lease.account.used <= INLINE_RELEASE) {
        release(computation, false);
        return;
    }
    computation->job = (pool_job_t){.work = {release, computation, true}};
    const lane_t *lane = lanes_find(computation->loop->service->lanes, PIECE_COST);
    pool_submit(lane->pool, &computation->job, 0);
}

void computation_drop(connection_t *connection)
{
    computation_t *computation = connection->exchange.computation;
    if (!computation)
        return;
    connection->exchange.computation = NULL;
    computation->connection = NULL;
    computation->lease.cancelled = true;
    if (computation->jobs_out > 0) {
        pool_t *pool = computation->lease.helpers;
        computation->jobs_out -= pool_withdraw(pool, &computation->job);
        for (size_t i = 0; computation->is_streaming && i < computation->download.slot_count; i++)
            computation->jobs_out -= pool_withdraw(pool, &computation->download.slots[i].job);
    }
    release_if_unused(computation);
}

/* ---- Jobs ---- */

/* All of a computation's jobs that are out at once are in one lane. */
static void submit(computation_t *computation, pool_job_t *job, double cost)
{
    if (computation->jobs_out++ == 0)
        computation->lease.helpers = lanes_find(computation->loop->service->lanes, cost)->pool;
    job->reply_to = &computation->loop->mailbox;
    pool_submit(computation->lease.helpers, job, cost);
}

/* False if the computation was dropped meanwhile, and so may now be gone. */
static bool take_report(computation_t *computation)
{
    computation->jobs_out--;
    if (computation->connection)
        return true;
    release_if_unused(computation);
    return false;
}

/* ---- The reply ---- */

static void on_block_rendered(void *subject, size_t index)
{
    computation_t *computation = subject;
    if (!take_report(computation))
        return;
    download_slot_t *slot = &computation->download.slots[index];
    slot->is_ready = true;
    if (slot->block == computation->download.sending)
        connection_resume(computation->connection);
}

static void order_blocks(computation_t *computation)
{
    download_t *download = &computation->download;
    for (size_t slot; download_claim(download, &slot);) {
        pool_job_t *job = &download->slots[slot].job;
        *job = (pool_job_t){.work = {download_render, download, slot},
                            .report = {on_block_rendered, computation, slot}};
        submit(computation, job, fmax(PIECE_COST, computation->cost / (double)download->blocks));
    }
}

static ssize_t read_stream(void *connection, uint64_t position, char *out, size_t room)
{
    (void)position;
    computation_t *computation = ((connection_t *)connection)->exchange.computation;
    if (!computation)
        return MHD_CONTENT_READER_END_WITH_ERROR;
    if (computation->download.sending == computation->download.blocks)
        return MHD_CONTENT_READER_END_OF_STREAM;
    size_t filled = download_copy(&computation->download, out, room);
    order_blocks(computation);
    if (filled == 0)
        connection_pause(connection);
    return (ssize_t)filled;
}

static void answer(computation_t *computation)
{
    const api_reply_t *reply = computation->reply;
    connection_t *connection = computation->connection;
    if (!reply) {
        refuse(computation, REFUSAL_MEMORY_BUSY);
        return;
    }
    response_t response = {.status = reply->status,
                           .content_type = reply->content_type,
                           .body = computation->whole_reply};
    if (strncmp(reply->content_type, "text/", strlen("text/")) == 0) { /* JSON has them inside. */
        response_add(&response, "Fiducia-Warnings", reply->warnings_header);
        response_add(&response, "Fiducia-Input", reply->input_header);
    }
    const char *coding = connection_header(connection, "Content-Encoding");
    if (reply->status == MHD_HTTP_UNSUPPORTED_MEDIA_TYPE && coding && strcmp(coding, "gzip") != 0)
        response_add(&response, "Accept-Encoding", "gzip");
    if (response.body.length == 0) {
        response.read_stream = read_stream;
        response.stream = connection;
        computation->is_streaming = true;
        order_blocks(computation);
    }
    connection->exchange.rows = reply->rows;
    response_send(&response, connection);
}

/* ---- Steps ---- */

static void analyse(computation_t *computation)
{
    const api_reply_t *reply = api_call_finish(computation->call);
    const fid_host_t *host = &computation->lease.host;
    download_t *download = &computation->download;
    computation->is_analysed = true;
    if (reply->stopped != FID_OK || !download_prepare(download, computation->call, reply, host,
                                                      computation->loop->service->config.threads))
        return;
    computation->reply = reply;
    if (download->slot_count == download->blocks)
        computation->whole_reply = download_next(download, host);
}

/* On either kind of thread. Once the body is read it goes straight on, if the lane can afford to.
 */
static void take_step(void *subject, size_t step)
{
    computation_t *computation = subject;
    if (step != STEP_ANALYSE) {
        bool last = step == STEP_READ_LAST;
        if (upload_feed(&computation->upload, computation->call, last) && !last)
            return;
        computation->is_read = true;
        computation->cost = api_call_cost(computation->call);
    }
    if (step == STEP_ANALYSE || computation->cost <= computation->allowance)
        analyse(computation);
}

static void on_step_taken(void *subject, size_t unused)
{
    (void)unused;
    computation_t *computation = subject;
    if (!take_report(computation))
        return;
    connection_t *connection = computation->connection;
    if (computation->is_analysed && connection->exchange.body_pending) {
        answer(computation);
        computation_drop(connection);
    }
    connection_resume(connection);
}

/* False if it refused the request. A full queue does not cut off a body that is half read. */
static bool start_step(computation_t *computation, size_t step, double cost)
{
    const service_t *service = computation->loop->service;
    const lane_t *lane = lanes_find(service->lanes, cost);
    bool is_new = !computation->lease.helpers;
    bool is_inline = is_new && cost <= INLINE_COST;
    computation->allowance =
        fmin(is_inline ? INLINE_COST : lane->max_cost, service->config.max_cost);
    if (is_inline) {
        take_step(computation, step);
        return true;
    }
    if ((is_new || step == STEP_ANALYSE) && pool_waiting(lane->pool) >= service->config.max_queue) {
        refuse(computation, REFUSAL_QUEUE_FULL);
        return false;
    }
    computation->job = (pool_job_t){.work = {take_step, computation, step},
                                    .report = {on_step_taken, computation, 0}};
    submit(computation, &computation->job, cost);
    return true;
}

/* About 10 ns a byte. The last step also passes over all the columns once more. */
static double reading_cost(const computation_t *computation, size_t step)
{
    const upload_t *upload = &computation->upload;
    size_t bytes = upload->gathered + (step == STEP_READ_LAST ? upload->received / 8 : 0);
    double cost = PIECE_COST * (double)bytes / UPLOAD_PIECE_SIZE;
    if (upload->is_gzip || connection_header(computation->connection, "Content-Encoding"))
        return fmax(cost, fmin(GZIP_RATIO * cost, GZIP_COST));
    return cost;
}

/* The layers below hear of a request only now, so that a client that sends little holds little. */
static bool start_reading(computation_t *computation, size_t step)
{
    refusal_t refusal = computation->form ? multipart_end(computation->form) : REFUSAL_NONE;
    if (!refusal && !computation->call)
        computation->call =
            request_open(computation->connection, computation->form, &computation->lease.host);
    if (!computation->call) {
        refuse(computation, refusal ? refusal : REFUSAL_MEMORY_BUSY);
        return false;
    }
    double cost = reading_cost(computation, step);
    upload_hand_over(&computation->upload);
    return start_step(computation, step, cost);
}

static bool start_analysing(computation_t *computation)
{
    if (computation->cost <= computation->loop->service->config.max_cost)
        return start_step(computation, STEP_ANALYSE, computation->cost);
    refusal_send_too_costly(computation->connection, computation->cost);
    return false;
}

size_t computation_receive(computation_t *computation, api_text_t data)
{
    upload_t *upload = &computation->upload;
    refusal_t refusal = computation->form ? multipart_add(computation->form, data) : REFUSAL_NONE;
    for (size_t taken = 0; !computation->form && !refusal && taken < data.length;) {
        if (upload_is_full(upload) && computation->jobs_out > 0) {
            connection_pause(computation->connection);
            return taken;
        }
        if (upload_is_full(upload) && !start_reading(computation, STEP_READ))
            break;
        size_t added = upload_add(upload, (api_text_t){data.bytes + taken, data.length - taken});
        refusal = added > 0 ? REFUSAL_NONE : REFUSAL_MEMORY_BUSY;
        taken += added;
    }
    if (refusal)
        refuse(computation, refusal);
    return data.length;
}

void computation_conclude(computation_t *computation)
{
    if (computation->jobs_out == 0 && !computation->is_read &&
        !start_reading(computation, STEP_READ_LAST))
        return;
    if (computation->jobs_out == 0 && !computation->is_analysed && !start_analysing(computation))
        return;
    if (computation->jobs_out > 0)
        connection_pause(computation->connection);
    else
        answer(computation);
}
