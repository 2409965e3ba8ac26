#include "client.h"

#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

static void a_large_body_is_refused_however_it_is_sent(void **state)
{
    server_start(LIST("--max-body", "2M"));
    const char *body = z_body(800000);
    const char *const *header =
        LIST("Expect: 100-continue", "Expect:", "Transfer-Encoding: chunked");
    for (; *header; header++) {
        const reply_t *reply = FETCH(.path = "/v1/lfdr", .body = body, .headers = LIST(*header));
        assert_problem(reply, 413, "body_too_large");
        assert_contains(reply->body, "2097152");
    }
    /* One client sends everything before it reads, and one only promises. */
    assert_problem(wire_finish(wire_post_all("/v1/lfdr", body)), 413, "body_too_large");
    assert_problem(wire_finish(wire_post("/v1/lfdr", 1000000000000, "")), 413, "body_too_large");
    assert_all_is_released();
}

static void the_limits_themselves_are_allowed(void **state)
{
    server_start(LIST("--max-body", "16", "--max-rows", "3"));
    assert_int_equal(FETCH(.path = "/v1/lfdr", .body = "{\"z\":[1,2,0.25]}")->status, 200);
    assert_problem(FETCH(.path = "/v1/lfdr", .body = "{\"z\":[1,2,0.125]}"), 413, "body_too_large");
    assert_problem(FETCH(.path = "/v1/lfdr", .body = "{\"z\":[1,2,3,4]}"), 413, "too_many_rows");
}

static void a_request_that_can_never_fit_gets_413(void **state)
{
    server_start(LIST("--max-memory", "4M"));
    assert_problem(wire_finish(wire_post_all("/v1/lfdr", z_body(800000))), 413, "memory_exceeded");
    assert_all_is_released();
}

static void memory_that_others_hold_gets_503(void **state)
{
    enum { HOLDERS = 16, HELD = 500000 };
    static char spaces[HELD];
    memset(spaces, ' ', sizeof spaces - 1);
    server_start(LIST("--max-memory", "8500000"));
    int holders[HOLDERS];
    for (int i = 0; i < HOLDERS; i++) {
        holders[i] = wire_post("/v1/lfdr", HELD, spaces); /* one byte short */
        EVENTUALLY(metric("fiducia_memory_used_bytes") >= (i + 1) * HELD);
    }
    const reply_t *reply = FETCH(.path = "/v1/lfdr", .body = z_body(30000));
    assert_problem(reply, 503, "memory_busy");
    assert_string_equal(header_of(reply, "Retry-After"), "1");
    for (int i = 0; i < HOLDERS; i++)
        close(holders[i]);
    assert_all_is_released();
    assert_int_equal(FETCH(.path = "/v1/lfdr", .body = z_body(30000))->status, 200);
}

static void a_trickling_upload_is_cut_off(void **state)
{
    server_start(LIST("--timeout", "1"));
    int wire = wire_post("/v1/lfdr", 1000000, "{\"z\":[");
    EVENTUALLY((wire_send(wire, "1,"), recv(wire, &(char){0}, 1, MSG_PEEK | MSG_DONTWAIT) > 0));
    assert_problem(wire_finish(wire), 408, "upload_timeout");
    assert_all_is_released();
}

static void unfinished_headers_are_cut_off(void **state)
{
    server_start(LIST("--timeout", "1"));
    int wire = wire_open();
    wire_send(wire, "GET /livez HTTP/1.1\r\nX-Slow: ");
    EVENTUALLY(send(wire, "z", 1, MSG_NOSIGNAL) < 0);
    close(wire);
}

/* The deadline doubles until this machine can begin the reply before it. */
static void a_stalled_reader_is_cut_off(void **state)
{
    int status = 0;
    for (int seconds = 1; status != 200 && seconds < 60; seconds *= 2) {
        char timeout[16];
        snprintf(timeout, sizeof timeout, "%d", seconds);
        assert_int_equal(server_stop(NULL), 0);
        server_start(LIST("--timeout", timeout));
        int wire = wire_post_all("/v1/lfdr?fields=all", z_body(100000));
        status = server_logged_status("wire");
        close(wire);
    }
    assert_int_equal(status, 200);
    assert_contains(server_log(), "\"complete\":false");
    assert_all_is_released();
}

static void the_longest_idle_connection_makes_room(void **state)
{
    server_start(LIST("--max-connections", "2", "--threads", "1"));
    int oldest = wire_open();
    int newer = wire_open();
    assert_int_equal(FETCH(.path = "/livez")->status, 200);
    assert_int_equal(wire_finish(oldest)->status, 0);
    wire_send(newer, "GET /livez HTTP/1.0\r\n\r\n");
    assert_int_equal(wire_finish(newer)->status, 200);
}

static void an_idle_connection_on_any_loop_makes_room(void **state)
{
    server_start(LIST("--max-connections", "2", "--threads", "4"));
    int busy = wire_open();
    wire_send(busy, "POST /v1/lfdr HTTP/1.1\r\nHost: test\r\nContent-Length: 9\r\n"
                    "Expect: 100-continue\r\n\r\n");
    assert_int_equal(recv(busy, &(char){0}, 1, 0), 1);
    int idle = -1;
    for (char id[] = "a"; *id < 'i'; ++*id) {
        int newer = wire_open();
        dprintf(newer, "GET /livez HTTP/1.1\r\nHost: test\r\nX-Request-Id: %s\r\n\r\n", id);
        assert_int_equal(server_logged_status(id), 200);
        if (idle >= 0)
            assert_int_equal(wire_finish(idle)->status, 200);
        idle = newer;
    }
    close(idle);
    close(busy);
}

static void a_burst_of_connections_keeps_to_the_limit(void **state)
{
    enum { BURST = 40, LIMIT = 5 };
    server_start(LIST("--max-connections", "5"));
    struct pollfd clients[BURST];
    server_signal(SIGSTOP);
    for (int i = 0; i < BURST; i++)
        clients[i] = (struct pollfd){.fd = wire_open(), .events = POLLIN};
    server_signal(SIGCONT);
    EVENTUALLY(poll(clients, BURST, 0) == BURST - LIMIT);
    for (int i = 0; i < BURST; i++)
        close(clients[i].fd);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SERVER_TEST(a_large_body_is_refused_however_it_is_sent),
        SERVER_TEST(the_limits_themselves_are_allowed),
        SERVER_TEST(a_request_that_can_never_fit_gets_413),
        SERVER_TEST(memory_that_others_hold_gets_503),
        SERVER_TEST(a_trickling_upload_is_cut_off),
        SERVER_TEST(unfinished_headers_are_cut_off),
        SERVER_TEST(a_stalled_reader_is_cut_off),
        SERVER_TEST(the_longest_idle_connection_makes_room),
        SERVER_TEST(an_idle_connection_on_any_loop_makes_room),
        SERVER_TEST(a_burst_of_connections_keeps_to_the_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
