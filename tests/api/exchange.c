#include "exchange.h"

#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOST_PARAMETERS = 16 };

void require(bool holds, const char *condition, const char *file, int line)
{
    if (holds)
        return;
    fprintf(stderr, "%s:%d: %s does not hold\n", file, line, condition);
    abort();
}

char *exact_copy(const char *bytes, size_t length)
{
    char *copy = malloc(length ? length : 1);
    if (!copy)
        abort();
    return memcpy(copy, bytes, length);
}

static api_call_t *open_call(const ask_t *ask)
{
    api_parameter_t query[MOST_PARAMETERS];
    size_t count = 0;
    text_t rest = ask->query ? text_of(ask->query) : (text_t){NULL, 0};
    for (; rest.bytes && count < MOST_PARAMETERS; count++) {
        query[count].value = text_take(&rest, '&');
        query[count].name = text_take(&query[count].value, '=');
    }
    api_request_t request = {.route = ask->route,
                             .query = query,
                             .query_count = count,
                             .content_type = ask->content_type,
                             .content_encoding = ask->content_encoding,
                             .accept = ask->accept,
                             .content_length = ask->length,
                             .max_body = ask->max_body ? ask->max_body : 1 << 30,
                             .max_rows = ask->max_rows ? ask->max_rows : 20000000};
    return api_call_open(&request, &ask->host->host);
}

static void feed(api_call_t *call, const ask_t *ask)
{
    bool goes_on = true;
    for (size_t done = 0; goes_on;) {
        size_t rest = ask->length - done,
               length = ask->piece && ask->piece < rest ? ask->piece : rest;
        char *piece = exact_copy(ask->body + done, length);
        done += length;
        goes_on = api_call_feed(call, (text_t){piece, length}, length == rest) && length < rest;
        free(piece);
    }
}

static void render(const api_call_t *call, const api_reply_t *reply, answer_t *answer)
{
    FILE *stream = open_memstream(&answer->text, &answer->length);
    char *block = malloc(reply->block_capacity);
    REQUIRE(stream && block && reply->blocks > 0);
    for (size_t i = 0; i < reply->blocks; i++) {
        size_t length = api_call_render(call, i, block);
        REQUIRE(length > 0 && length <= reply->block_capacity);
        fwrite(block, 1, length, stream);
    }
    fclose(stream);
    free(block);
}

static char *copy_header(const char *header, size_t limit)
{
    for (size_t i = 0; header && header[i]; i++)
        REQUIRE(header[i] >= ' ' && header[i] <= '~' && i + 1 < limit);
    return header ? strdup(header) : NULL;
}

static answer_t finish(api_call_t *call, const test_host_t *host)
{
    const api_reply_t *reply = api_call_finish(call);
    answer_t answer = {.stopped = reply->stopped, .status = reply->status, .blocks = reply->blocks};
    if (reply->stopped)
        return answer;
    size_t allocations = host->allocations;
    render(call, reply, &answer);
    REQUIRE(host->allocations == allocations);
    answer.warnings_header = copy_header(reply->warnings_header, 3072);
    answer.input_header = copy_header(reply->input_header, 1024);
    if (strstr(reply->content_type, "json")) {
        answer.json =
            json_loadb(answer.text, answer.length,
                       JSON_DECODE_INT_AS_REAL | JSON_REJECT_DUPLICATES | JSON_ALLOW_NUL, NULL);
        REQUIRE(answer.json != NULL);
    }
    return answer;
}

answer_t exchange(ask_t ask)
{
    test_host_t own;
    test_host_init(&own, true);
    ask.host = ask.host ? ask.host : &own;
    ask.length = ask.length ? ask.length : strlen(ask.body);
    api_call_t *call = open_call(&ask);
    if (!call)
        return (answer_t){.stopped = FID_NO_MEMORY};
    feed(call, &ask);
    REQUIRE(api_call_cost(call) >= 0);
    answer_t answer = finish(call, ask.host);
    api_call_free(call);
    REQUIRE(ask.host->in_use == 0);
    return answer;
}

void answer_free(answer_t *answer)
{
    free(answer->text);
    free(answer->warnings_header);
    free(answer->input_header);
    json_decref(answer->json);
}
