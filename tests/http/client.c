#include "client.h"

#include <arpa/inet.h>
#include <curl/curl.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { PATIENCE_SECONDS = 120 };

static reply_t latest;

static void forget_latest(void)
{
    free(latest.head);
    free(latest.body);
    json_decref(latest.json);
    latest = (reply_t){0};
}

static void describe(CURL *curl, const request_t *request)
{
    char url[1024];
    snprintf(url, sizeof url, "%s%s", server_url(), request->path);
    curl_easy_setopt(curl, CURLOPT_URL, url);
    curl_easy_setopt(curl, CURLOPT_PROXY, "");
    curl_easy_setopt(curl, CURLOPT_TIMEOUT, (long)PATIENCE_SECONDS);
    curl_easy_setopt(curl, CURLOPT_CUSTOMREQUEST, request->method);
    if (request->method && strcmp(request->method, "HEAD") == 0)
        curl_easy_setopt(curl, CURLOPT_NOBODY, 1L);
    if (request->old_http)
        curl_easy_setopt(curl, CURLOPT_HTTP_VERSION, (long)CURL_HTTP_VERSION_1_0);
    if (request->body) {
        size_t length = request->length ? request->length : strlen(request->body);
        curl_easy_setopt(curl, CURLOPT_POSTFIELDS, request->body);
        curl_easy_setopt(curl, CURLOPT_POSTFIELDSIZE, (long)length);
    }
}

const reply_t *fetch(request_t request)
{
    forget_latest();
    CURL *curl = curl_easy_init();
    FILE *head = open_memstream(&latest.head, &latest.head_length);
    FILE *body = open_memstream(&latest.body, &latest.length);
    struct curl_slist *headers = NULL;
    for (size_t i = 0; request.headers && request.headers[i]; i++)
        headers = curl_slist_append(headers, request.headers[i]);
    describe(curl, &request);
    curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers);
    curl_easy_setopt(curl, CURLOPT_HEADERDATA, head);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, body);
    CURLcode outcome = curl_easy_perform(curl);
    curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &latest.status);
    curl_easy_cleanup(curl);
    curl_slist_free_all(headers);
    fclose(head);
    fclose(body);
    if (outcome != CURLE_OK)
        fail_msg("%s: %s", request.path, curl_easy_strerror(outcome));
    latest.json = json_loadb(latest.body, latest.length, JSON_REJECT_DUPLICATES, NULL);
    return &latest;
}

const char *header_of(const reply_t *reply, const char *name)
{
    static char value[4096];
    snprintf(value, sizeof value, "\r\n%s: ", name);
    const char *found = strcasestr(reply->head, value);
    found = found ? found + strlen(value) : "";
    snprintf(value, sizeof value, "%.*s", (int)strcspn(found, "\r"), found);
    return value;
}

void assert_contains(const char *text, const char *part)
{
    if (!text || !strstr(text, part))
        fail_msg("\"%s\" is not in \"%.500s\"", part, text ? text : "");
}

void assert_problem(const reply_t *reply, long status, const char *code)
{
    assert_contains(reply->body, code);
    assert_int_equal(reply->status, status);
    assert_string_equal(header_of(reply, "Content-Type"), "application/problem+json");
    assert_int_equal(json_integer_value(json_object_get(reply->json, "status")), status);
    assert_string_equal(json_string_value(json_object_get(reply->json, "code")), code);
    assert_true(json_string_length(json_object_get(reply->json, "detail")) > 0);
}

double metric(const char *series)
{
    char start[256];
    snprintf(start, sizeof start, "\n%s ", series);
    const char *found = strstr(FETCH(.path = "/metrics")->body, start);
    return found ? strtod(found + strlen(start), NULL) : NAN;
}

void assert_all_is_released(void)
{
    EVENTUALLY(metric("fiducia_requests_in_flight") == 0);
    assert_true(metric("fiducia_memory_used_bytes") == 0);
    assert_int_equal(FETCH(.path = "/v1/intervals", .body = EIGHT_SCHOOLS)->status, 200);
}

const char *z_body(size_t rows)
{
    static char *text;
    size_t length;
    unsigned short seed[3] = {1, 2, 3};
    free(text);
    FILE *out = open_memstream(&text, &length);
    for (size_t row = 0; row < rows; row++) {
        double radius = sqrt(-2 * log1p(-erand48(seed)));
        double z = radius * cos(2 * M_PI * erand48(seed)) + (row % 10 == 0 ? 3 : 0);
        fprintf(out, "%s%.17g", row ? "," : "{\"z\":[", z);
    }
    fputs("]}", out);
    fclose(out);
    return text;
}

int wire_open(void)
{
    uint16_t port = (uint16_t)strtoul(strrchr(server_url(), ':') + 1, NULL, 10);
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    struct timeval patience = {.tv_sec = PATIENCE_SECONDS};
    int wire = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    setsockopt(wire, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    if (connect(wire, (struct sockaddr *)&address, sizeof address) == 0)
        return wire;
    close(wire);
    return -1;
}

void wire_send(int wire, const char *text)
{
    assert_int_equal(send(wire, text, strlen(text), MSG_NOSIGNAL), strlen(text));
}

int wire_post(const char *path, size_t length, const char *body)
{
    char head[512];
    snprintf(head, sizeof head,
             "POST %s HTTP/1.1\r\nHost: test\r\nConnection: close\r\nX-Request-Id: wire\r\n"
             "Content-Length: %zu\r\n\r\n",
             path, length);
    int wire = wire_open();
    wire_send(wire, head);
    wire_send(wire, body);
    return wire;
}

int wire_post_all(const char *path, const char *body)
{
    return wire_post(path, strlen(body), body);
}

const reply_t *wire_finish(int wire)
{
    forget_latest();
    FILE *all = open_memstream(&latest.head, &latest.head_length);
    char bytes[1 << 16];
    ssize_t length;
    while ((length = read(wire, bytes, sizeof bytes)) > 0)
        fwrite(bytes, 1, (size_t)length, all);
    fclose(all);
    close(wire);
    assert_int_equal(length, 0);
    const char *gap = strstr(latest.head, "\r\n\r\n");
    latest.status = gap ? strtol(latest.head + strlen("HTTP/1.1"), NULL, 10) : 0;
    latest.body = strdup(gap ? gap + 4 : "");
    latest.length = strlen(latest.body);
    latest.json = json_loads(latest.body, 0, NULL);
    return &latest;
}

const reply_t *wire_exchange(const char *text)
{
    int wire = wire_open();
    wire_send(wire, text);
    return wire_finish(wire);
}
