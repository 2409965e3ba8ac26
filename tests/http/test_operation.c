/* Starting, stopping, the log and the metrics. */
#include "client.h"

#include <fiducia.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char *server_port(void)
{
    return strrchr(server_url(), ':') + 1;
}

static void help_and_version_print_and_exit(void **state)
{
    const run_t *run = RUN("", "--help");
    assert_int_equal(run->status, 0);
    assert_contains(run->output, "--max-body SIZE  (FIDUCIA_MAX_BODY; default: 1G)");
    run = RUN("", "--version");
    assert_int_equal(run->status, 0);
    assert_string_equal(run->output, "fiducia " FID_VERSION "\n");
}

static void a_bad_start_says_why(void **state)
{
    const run_t *run = RUN("", "--max-body", "lots");
    assert_int_equal(run->status, 2);
    assert_contains(run->errors, "--max-body needs");
    server_start(NULL);
    run = RUN("", "--port", server_port());
    assert_int_equal(run->status, 1);
    assert_contains(run->errors, "Address already in use");

    setenv("FIDUCIA_TOKEN", "open-sesame", 1);
    run = RUN("", "--port", server_port());
    unsetenv("FIDUCIA_TOKEN");
    assert_int_equal(run->status, 2);
    assert_contains(run->errors, "FIDUCIA_TOKEN_FILE");
    assert_null(strstr(run->errors, "sesame"));
}

static void a_request_is_logged_under_its_id(void **state)
{
    server_start(NULL);
    const reply_t *reply =
        FETCH(.path = "/v1/lfdr", .body = EIGHT_SCHOOLS, .headers = LIST("X-Request-Id: abc-123"));
    assert_string_equal(header_of(reply, "X-Request-Id"), "abc-123");
    json_t *line = server_log_line("abc-123");
    assert_string_equal(json_string_value(json_object_get(line, "route")), "/v1/lfdr");
    assert_int_equal(json_integer_value(json_object_get(line, "status")), 200);
    assert_int_equal(json_integer_value(json_object_get(line, "rows")), 8);
    assert_int_equal(json_integer_value(json_object_get(line, "bytes_in")), strlen(EIGHT_SCHOOLS));
    json_decref(line);
}

static void callers_data_reaches_neither_log_nor_metrics(void **state)
{
    server_start(NULL);
    const request_t requests[] = {
        {.path = "/secret?secret=1"},
        {.method = "secret", .path = "/livez"},
        {.path = "/v1/lfdr?secret=1", .body = "id,z\nsecret,secret\n"},
        {.path = "/livez", .headers = LIST("X-Request-Id: \",\"secret\":\"")},
    };
    for (size_t i = 0; i < sizeof requests / sizeof *requests; i++)
        json_decref(server_log_line(header_of(fetch(requests[i]), "X-Request-Id")));
    assert_null(strstr(server_log(), "secret"));
    assert_null(strstr(FETCH(.path = "/metrics")->body, "secret"));
}

static void metrics_count_requests_rows_and_time(void **state)
{
    server_start(LIST("--threads", "1"));
    FETCH(.path = "/v1/fit", .body = EIGHT_SCHOOLS);
    FETCH(.path = "/v1/fit", .body = EIGHT_SCHOOLS);
    FETCH(.path = "/v1/fit", .body = "{");
    assert_true(metric("fiducia_requests_total{route=\"/v1/fit\",status=\"200\"}") == 2);
    assert_true(metric("fiducia_requests_total{route=\"/v1/fit\",status=\"400\"}") == 1);
    assert_true(metric("fiducia_rows_total{route=\"/v1/fit\"}") == 16);
    assert_true(metric("fiducia_request_duration_seconds_count{route=\"/v1/fit\"}") == 3);
    assert_true(metric("fiducia_request_duration_seconds_sum{route=\"/v1/fit\"}") > 0);
    assert_true(metric("fiducia_build_info{version=\"" FID_VERSION "\"}") == 1);
}

static bool is_listening(void)
{
    int wire = wire_open();
    return wire >= 0 && close(wire) == 0;
}

static void sigterm_closes_the_listener_and_finishes_work(void **state)
{
    server_start(NULL);
    const char *body = z_body(100000);
    int idle = wire_open();
    int busy = wire_post("/v1/fit", strlen(body), "{");
    EVENTUALLY(metric("fiducia_requests_in_flight") == 1);
    server_signal(SIGTERM);
    EVENTUALLY(!is_listening());
    assert_int_equal(wire_finish(idle)->status, 0);
    wire_send(busy, body + 1);
    const reply_t *reply = wire_finish(busy);
    assert_int_equal(json_integer_value(json_object_get(reply->json, "n")), 100000);
}

static void readiness_fails_while_it_still_serves(void **state)
{
    server_start(LIST("--drain-delay", "3600"));
    const char *const *check = LIST("--health-check", "--port", server_port());
    assert_int_equal(run_binary(check, "", NULL)->status, 0);
    server_signal(SIGINT);
    EVENTUALLY(FETCH(.path = "/readyz")->status == 503);
    const reply_t *reply = FETCH(.path = "/v1/lfdr", .body = EIGHT_SCHOOLS);
    assert_int_equal(reply->status, 200);
    assert_string_equal(header_of(reply, "Connection"), "close");
    assert_int_equal(FETCH(.path = "/livez")->status, 200);
    assert_int_equal(run_binary(check, "", NULL)->status, 1);
}

static void a_second_signal_cuts_the_drain_short(void **state)
{
    server_start(LIST("--drain-delay", "3600", "--timeout", "3600"));
    int busy = wire_post("/v1/fit", 1000, "{");
    EVENTUALLY(metric("fiducia_requests_in_flight") == 1);
    server_signal(SIGINT);
    EVENTUALLY(FETCH(.path = "/readyz")->status == 503);
    assert_int_equal(server_stop(NULL), 0);
    assert_problem(wire_finish(busy), 503, "shutting_down");
}

static void one_connection_carries_requests_in_turn(void **state)
{
    server_start(NULL);
    const char *body = z_body(6000);
    char head[128];
    snprintf(head, sizeof head,
             "POST /v1/fit HTTP/1.1\r\nHost: test\r\nContent-Length: %zu\r\n\r\n", strlen(body));
    int wire = wire_open();
    wire_send(wire, "GET /missing HTTP/1.1\r\nHost: test\r\n\r\n");
    wire_send(wire, head);
    wire_send(wire, body);
    wire_send(wire, "GET /version HTTP/1.1\r\nHost: test\r\nConnection: close\r\n\r\n");
    const reply_t *replies = wire_finish(wire);
    assert_int_equal(replies->status, 404);
    assert_contains(strstr(replies->body, "\"components\""), FID_VERSION);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SERVER_TEST(help_and_version_print_and_exit),
        SERVER_TEST(a_bad_start_says_why),
        SERVER_TEST(a_request_is_logged_under_its_id),
        SERVER_TEST(callers_data_reaches_neither_log_nor_metrics),
        SERVER_TEST(metrics_count_requests_rows_and_time),
        SERVER_TEST(sigterm_closes_the_listener_and_finishes_work),
        SERVER_TEST(readiness_fails_while_it_still_serves),
        SERVER_TEST(a_second_signal_cuts_the_drain_short),
        SERVER_TEST(one_connection_carries_requests_in_turn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
