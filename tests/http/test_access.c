#include "client.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define FRIEND "https://app.example.com"

static int start_guarded(void **state)
{
    char path[] = "/tmp/fiducia-token-XXXXXX";
    int file = mkstemp(path);
    dprintf(file, "open-sesame\r\n");
    close(file);
    server_start(LIST("--token-file", path, "--cors-origin", "http://localhost:3000",
                      "--cors-origin", FRIEND));
    return unlink(path);
}

static long status_with(const char *authorization)
{
    return FETCH(.path = "/v1/lfdr", .body = EIGHT_SCHOOLS, .headers = LIST(authorization))->status;
}

static void only_the_whole_token_is_accepted(void **state)
{
    assert_int_equal(status_with("Authorization: Bearer open-sesame"), 200);
    assert_int_equal(status_with("authorization: bearer  open-sesame"), 200);
    assert_int_equal(status_with("Authorization: Bearer open-sesam"), 401);
    assert_int_equal(status_with("Authorization: Bearer open-sesame2"), 401);
    assert_int_equal(status_with("Authorization: Bearer OPEN-SESAME"), 401);
    assert_int_equal(status_with("Authorization: Bearer "), 401);
    assert_int_equal(status_with("Authorization: Basic open-sesame"), 401);
    assert_null(strstr(server_log(), "sesam"));
    assert_contains(server_log(), "\"token_required\":true");
}

static void the_token_guards_analyses_and_metrics_only(void **state)
{
    for (const char *const *path = LIST("/v1/fit", "/%76%31/fit", "/metrics"); *path; path++) {
        const reply_t *reply = FETCH(.path = *path);
        assert_problem(reply, 401, "unauthorized");
        assert_string_equal(header_of(reply, "WWW-Authenticate"), "Bearer");
    }
    assert_int_equal(wire_exchange("GET http://test/metrics HTTP/1.0\r\n\r\n")->status, 401);
    for (const char *const *path = LIST("/", "/livez", "/readyz", "/version"); *path; path++)
        assert_int_equal(FETCH(.path = *path)->status, 200);
}

static void a_listed_origin_gets_preflights_and_can_read_errors(void **state)
{
    const reply_t *reply =
        FETCH(.method = "OPTIONS", .path = "/v1/lfdr",
              .headers = LIST("Origin: " FRIEND, "Access-Control-Request-Method: POST"));
    assert_int_equal(reply->status, 204);
    assert_string_equal(header_of(reply, "Access-Control-Allow-Origin"), FRIEND);
    assert_contains(header_of(reply, "Access-Control-Allow-Methods"), "POST");
    assert_contains(header_of(reply, "Access-Control-Allow-Headers"), "Authorization");

    reply = FETCH(.path = "/v1/lfdr", .body = EIGHT_SCHOOLS, .headers = LIST("Origin: " FRIEND));
    assert_problem(reply, 401, "unauthorized");
    assert_string_equal(header_of(reply, "Access-Control-Allow-Origin"), FRIEND);
    assert_string_equal(header_of(reply, "Access-Control-Expose-Headers"),
                        "Fiducia-Warnings, Fiducia-Input, X-Request-Id, Retry-After");
}

static void other_origins_get_no_permission(void **state)
{
    const char *const *origin = LIST("Origin: https://app.example.com.example.net", "Origin: null",
                                     "Origin: https://app.example.co", "Origin: http://localhost");
    for (; *origin; origin++) {
        const reply_t *reply =
            FETCH(.method = "OPTIONS", .path = "/v1/lfdr", .headers = LIST(*origin));
        assert_null(strstr(reply->head, "Access-Control"));
        assert_string_equal(header_of(reply, "Vary"), "Origin");
    }
}

static void by_default_it_is_on_loopback_and_allows_no_origin(void **state)
{
    server_start(NULL);
    assert_contains(server_url(), "http://127.0.0.1:");
    assert_contains(server_log(), "\"token_required\":false");
    const reply_t *reply = FETCH(.path = "/livez", .headers = LIST("Origin: " FRIEND));
    assert_null(strstr(reply->head, "Access-Control"));
}

static void a_star_allows_every_origin(void **state)
{
    server_start(LIST("--cors-origin=*"));
    const reply_t *reply = FETCH(.path = "/livez", .headers = LIST("Origin: " FRIEND));
    assert_string_equal(header_of(reply, "Access-Control-Allow-Origin"), FRIEND);
}

#define GUARDED(test) cmocka_unit_test_setup_teardown(test, start_guarded, server_stop)

int main(void)
{
    const struct CMUnitTest tests[] = {
        GUARDED(only_the_whole_token_is_accepted),
        GUARDED(the_token_guards_analyses_and_metrics_only),
        GUARDED(a_listed_origin_gets_preflights_and_can_read_errors),
        GUARDED(other_origins_get_no_permission),
        SERVER_TEST(by_default_it_is_on_loopback_and_allows_no_origin),
        SERVER_TEST(a_star_allows_every_origin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
