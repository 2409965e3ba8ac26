#include "reply/problem.h"

#include <stdio.h>

static const char *title_of(unsigned status)
{
    static const struct {
        unsigned status;
        const char *title;
    } titles[] = {{400, "Bad Request"},
                  {401, "Unauthorized"},
                  {403, "Forbidden"},
                  {404, "Not Found"},
                  {405, "Method Not Allowed"},
                  {408, "Request Timeout"},
                  {413, "Content Too Large"},
                  {415, "Unsupported Media Type"},
                  {422, "Unprocessable Content"},
                  {503, "Service Unavailable"}};
    for (size_t i = 0; i < COUNT_OF(titles); i++)
        if (titles[i].status == status)
            return titles[i].title;
    return "Error";
}

void put_headers_member(writer_t *out, const labels_t *headers)
{
    put(out, ",\"headers\":[");
    for (size_t i = 0; i < labels_count(headers); i++) {
        put(out, i ? "," : "");
        put_string(out, labels_get(headers, i).text);
    }
    put_char(out, ']');
}

void problem_open(const problem_t *problem, const labels_t *headers, writer_t *out)
{
    put_string_member(out, '{', "type", "about:blank");
    put_string_member(out, ',', "title", title_of(problem->status));
    put_number_member(out, ',', "status", problem->status);
    put_string_member(out, ',', "code", problem->code);
    put_string_member(out, ',', "detail", problem->detail);
    if (problem->pointer[0])
        put_string_member(out, ',', "pointer", problem->pointer);
    if (problem->line)
        put_number_member(out, ',', "line", (double)problem->line);
    if (problem->column)
        put_number_member(out, ',', "column", (double)problem->column);
    if (headers)
        put_headers_member(out, headers);
}

size_t api_problem_write(unsigned status, const char *code, const char *detail,
                         char out[API_PROBLEM_SIZE])
{
    /* Short enough to fit even if every byte has to be escaped. */
    enum { LONGEST_DETAIL = 600 };
    problem_t problem = {.status = status, .code = code};
    (void)snprintf(problem.detail, LONGEST_DETAIL, "%s", detail);
    writer_t writer = {.bytes = out};
    problem_open(&problem, NULL, &writer);
    put(&writer, "}\n");
    return writer.length;
}
