/* RFC 9110 and 9112, with requests that libcurl would not send. */
#include "client.h"

#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#define POST "POST /v1/lfdr HTTP/1.1\r\nHost: test\r\n"
#define BODY "{\"z\":[1]}"
#define CHUNKS "9\r\n" BODY "\r\n0\r\n\r\n"
#define SECOND_REQUEST "GET /livez HTTP/1.1\r\nHost: test\r\nConnection: close\r\n\r\n"

static void an_unclear_end_is_refused_and_nothing_after_it_is_served(void **state)
{
    server_start(NULL);
    const char *const *request =
        LIST(POST "Content-Length: 9\r\nContent-Length: 64\r\n\r\n" BODY,
             POST "Content-Length: 0\r\ncontent-length: 55\r\n\r\n",
             POST "Content-Length: 9, 64\r\n\r\n" BODY,
             POST "Content-Length: 5\r\nTransfer-Encoding: chunked\r\n\r\n" CHUNKS,
             POST "Transfer-Encoding: chunked\r\nTransfer-Encoding: identity\r\n\r\n" CHUNKS,
             POST "Transfer-Encoding: chunked\r\nTransfer-Encoding: chunked\r\n\r\n" CHUNKS,
             POST "Content-Length: 9\r\nTransfer-Encoding : chunked\r\n\r\n" BODY,
             POST "Content-Length: 9\r\nX: y\rTransfer-Encoding: chunked\r\n\r\n" BODY,
             POST "Content-Length: 9\r\nTransfer-Encoding:\r\n chunked\r\n\r\n" BODY,
             POST "Content-Length: 9\r\nHost: other\r\n\r\n" BODY,
             "POST /v1/lfdr HTTP/1.0\r\nConnection: keep-alive\r\n"
             "Transfer-Encoding: chunked\r\n\r\n" CHUNKS,
             "GET /version HTTP/1.1\r\nHost: test\r\n:\r\n",
             "GET /version HTTP/1.1\r\nHost: test\r\nContent-Length : 55\r\n\r\n",
             "GET /version HTTP/1.1\r\nHost: test\r\nContent-Length\t: 55\r\n\r\n",
             "GET /version HTTP/1.1\r\n Content-Length: 55\r\nHost: test\r\n\r\n");
    for (char text[512]; *request; request++) {
        snprintf(text, sizeof text, "%s" SECOND_REQUEST, *request);
        const reply_t *reply = wire_exchange(text);
        if (reply->status != 400 || strstr(reply->head, "HTTP/1.1 200"))
            fail_msg("%s\ngot %.300s", *request, reply->head);
    }
    static const char with_nul[] = POST "Content-Length: 9\0 64\r\n\r\n" BODY SECOND_REQUEST;
    int wire = wire_open();
    assert_int_equal(write(wire, with_nul, sizeof with_nul - 1), sizeof with_nul - 1);
    assert_int_equal(wire_finish(wire)->status, 400);
}

static void unusual_but_clear_headers_are_served(void **state)
{
    server_start(NULL);
    const reply_t *reply =
        wire_exchange(POST "X-Empty:\r\nx_odd.name~:\tvalue\r\n"
                           "TRANSFER-ENCODING:Chunked\r\n\r\n" CHUNKS SECOND_REQUEST);
    assert_int_equal(reply->status, 200);
    assert_contains(reply->body, "{\"status\":\"ok\"}");
    const char *const *request =
        LIST("GET /livez HTTP/1.0\n\n", "\r\nGET /livez?a=%20 HTTP/1.0\r\n\r\n",
             "GET /livez HTTP/1.0\nX:  spaced \t \nCookie: a=\"b\"; c=d\r\nY:   \r\n\r\n");
    for (; *request; request++)
        assert_int_equal(wire_exchange(*request)->status, 200);
}

static void a_target_may_be_a_whole_url(void **state)
{
    server_start(NULL);
    const reply_t *reply = wire_exchange("POST HTTP://test:80/v1/lfdr?fields=z HTTP/1.0\r\n"
                                         "Content-Length: 9\r\n\r\n" BODY);
    assert_contains(reply->body, "[{\"z\":1}]");
    reply = wire_exchange("GET https://test HTTP/1.0\r\n\r\n");
    assert_contains(header_of(reply, "Content-Type"), "text/html");
}

static void an_early_refusal_has_a_date_and_no_body_for_head(void **state)
{
    server_start(NULL);
    const reply_t *reply =
        wire_exchange("HEAD /none HTTP/1.1\r\nHost: test\r\nContent-Length: 5\r\n\r\n");
    assert_int_equal(reply->status, 404);
    assert_int_equal(reply->length, 0);
    assert_int_equal(strlen(header_of(reply, "Date")), strlen("Sun, 06 Nov 1994 08:49:37 GMT"));
}

static void only_a_refused_coding_gets_accept_encoding(void **state)
{
    server_start(NULL);
    const reply_t *reply =
        FETCH(.path = "/v1/lfdr", .body = BODY, .headers = LIST("Content-Encoding: br"));
    assert_int_equal(reply->status, 415);
    assert_string_equal(header_of(reply, "Accept-Encoding"), "gzip");
    reply = FETCH(.path = "/v1/lfdr", .body = "z\n1\n",
                  .headers = LIST("Content-Type: text/csv; charset=none"));
    assert_int_equal(reply->status, 415);
    assert_string_equal(header_of(reply, "Accept-Encoding"), "");
}

static void a_client_that_expects_100_and_does_not_wait_gets_its_refusal(void **state)
{
    server_start(LIST("--max-body", "1M"));
    int wire = wire_open();
    wire_send(wire, POST "Expect: 100-continue\r\nContent-Length: 99000000\r\n\r\n");
    wire_send(wire, z_body(800000)); /* more than the sockets hold */
    assert_problem(wire_finish(wire), 413, "body_too_large");
}

static void a_malformed_chunk_is_logged_as_400_and_a_hang_up_as_499(void **state)
{
    server_start(NULL);
    const reply_t *reply = wire_exchange(
        POST "X-Request-Id: bad\r\nTransfer-Encoding: chunked\r\n\r\n1\r\n{\r\nzz\r\n");
    assert_int_equal(reply->status, 400);
    assert_int_equal(server_logged_status("bad"), 400);

    for (int resets = 0; resets < 2; resets++) {
        int wire = wire_open();
        wire_send(wire, resets ? POST "X-Request-Id: reset" : POST "X-Request-Id: closed");
        wire_send(wire, "\r\nTransfer-Encoding: chunked\r\n\r\n1\r\n{\r\n");
        EVENTUALLY(metric("fiducia_memory_used_bytes") > 0);
        setsockopt(wire, SOL_SOCKET, SO_LINGER, &(struct linger){resets, 0}, sizeof(struct linger));
        close(wire);
        assert_int_equal(server_logged_status(resets ? "reset" : "closed"), 499);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SERVER_TEST(an_unclear_end_is_refused_and_nothing_after_it_is_served),
        SERVER_TEST(unusual_but_clear_headers_are_served),
        SERVER_TEST(a_target_may_be_a_whole_url),
        SERVER_TEST(an_early_refusal_has_a_date_and_no_body_for_head),
        SERVER_TEST(only_a_refused_coding_gets_accept_encoding),
        SERVER_TEST(a_client_that_expects_100_and_does_not_wait_gets_its_refusal),
        SERVER_TEST(a_malformed_chunk_is_logged_as_400_and_a_hang_up_as_499),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
