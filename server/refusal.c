#include "refusal.h"

#include "response.h"

enum { DETAIL_SIZE = 512 };

#define SHARDING "Send fewer rows, or fit on counts and score the table in shards"

static const struct {
    unsigned status;
    const char *code, *detail;
} REFUSALS[] = {
    [REFUSAL_BAD_HEADER] = {400, "invalid_header",
                            "Send each header on one line, with a name, no space before its "
                            "colon and no control characters. Send only one Host."},
    [REFUSAL_UNCLEAR_LENGTH] = {400, "unclear_length",
                                "Send either one Content-Length or, in HTTP/1.1, one "
                                "Transfer-Encoding: chunked."},
    [REFUSAL_BAD_FORM] = {400, "invalid_form",
                          "The body is not a whole multipart form with the declared boundary, or "
                          "one of its parts is encoded, as in base64."},
    [REFUSAL_NOT_ONE_FILE] =
        {400, "invalid_form",
         "A form needs exactly one file, and any options in fields with quoted "
         "names: with curl, -F file=@table.csv -F level=0.9 -F 'fit=<fit.json'."},
    [REFUSAL_UNAUTHORIZED] = {401, "unauthorized",
                              "This server needs its token: send Authorization: Bearer TOKEN."},
    [REFUSAL_NOT_FOUND] = {404, "not_found",
                           "There is no such route. POST to /v1/fit, /v1/lfdr or /v1/intervals; "
                           "/openapi.yaml lists the rest."},
    [REFUSAL_WRONG_METHOD] = {405, "method_not_allowed", "This route does not take that method."},
    [REFUSAL_SLOW_UPLOAD] = {408, "upload_timeout",
                             "The body did not arrive in time. Compress it with gzip, or raise "
                             "the server's --timeout."},
    [REFUSAL_BODY_TOO_LARGE] = {413, "body_too_large",
                                "The body is too large. " SHARDING
                                ", or raise the server's --max-body."},
    [REFUSAL_NEVER_FITS] = {413, "memory_exceeded",
                            "The request needs more memory than the server may use. " SHARDING
                            ", or raise the server's --max-memory."},
    [REFUSAL_FIELDS_TOO_LARGE] = {422, "limit_exceeded",
                                  "The form has too much beside its file. Send the table as the "
                                  "file, with a filename."},
    [REFUSAL_MEMORY_BUSY] = {503, "memory_busy",
                             "The server has no memory to spare just now. Try again shortly."},
    [REFUSAL_QUEUE_FULL] = {503, "queue_full",
                            "Too many requests are waiting for a worker. Try again shortly."},
    [REFUSAL_DEADLINE] = {503, "deadline_exceeded",
                          "The analysis did not finish in time and was cancelled. Ask for less, "
                          "try when the server is less busy, or raise its --timeout."},
    [REFUSAL_STOPPING] = {503, "shutting_down", "The server is stopping. Try another replica."},
};

/* The refusal's sentence, then the limit that was met or the methods that would do. */
static void write_detail(const connection_t *connection, refusal_t refusal, char *out, size_t size)
{
    const config_t *config = &connection->service->config;
    const char *detail = REFUSALS[refusal].detail;
    if (refusal == REFUSAL_BODY_TOO_LARGE || refusal == REFUSAL_NEVER_FITS)
        snprintf(out, size, "%s The limit is %zu bytes.", detail,
                 refusal == REFUSAL_NEVER_FITS ? config->max_memory : config->max_body);
    else if (refusal == REFUSAL_SLOW_UPLOAD || refusal == REFUSAL_DEADLINE)
        snprintf(out, size, "%s The limit is %g seconds.", detail, config->timeout);
    else if (refusal == REFUSAL_FIELDS_TOO_LARGE)
        snprintf(out, size, "%s The limit is %d fields, of %d bytes in all.", detail,
                 MULTIPART_MAX_FIELDS, MULTIPART_MAX_TEXT);
    else if (refusal == REFUSAL_WRONG_METHOD)
        snprintf(out, size, "%s It takes %s.", detail, route_methods(connection->exchange.route));
    else
        snprintf(out, size, "%s", detail);
}

static void send_problem(connection_t *connection, unsigned status, const char *code,
                         const char *detail)
{
    char problem[API_PROBLEM_SIZE];
    response_t response = {.status = status,
                           .content_type = API_PROBLEM_TYPE,
                           .body = {problem, api_problem_write(status, code, detail, problem)},
                           .body_is_temporary = true};
    if (status == MHD_HTTP_UNAUTHORIZED)
        response_add(&response, "WWW-Authenticate", "Bearer");
    if (status == MHD_HTTP_METHOD_NOT_ALLOWED)
        response_add(&response, "Allow", route_methods(connection->exchange.route));
    if (status == MHD_HTTP_SERVICE_UNAVAILABLE)
        response_add(&response, "Retry-After", "1");
    connection->exchange.code = code;
    response_send(&response, connection);
}

void refusal_send(connection_t *connection, refusal_t refusal)
{
    char detail[DETAIL_SIZE];
    write_detail(connection, refusal, detail, sizeof detail);
    send_problem(connection, REFUSALS[refusal].status, REFUSALS[refusal].code, detail);
}

void refusal_send_too_costly(connection_t *connection, double cost)
{
    char detail[DETAIL_SIZE];
    snprintf(detail, sizeof detail,
             "The analysis would take about %.3g seconds of CPU time. Ask for fewer draws, groups "
             "or rows, or raise the server's --max-cost. The limit is %g seconds.",
             cost, connection->service->config.max_cost);
    send_problem(connection, 422, "too_costly", detail);
}
