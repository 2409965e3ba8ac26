/* What any deployment must do. With FIDUCIA_URL set, it tests that one. */
#include "client.h"

#include <fiducia.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum { MANY_ROWS = 150000 };

static json_t *row_of(const reply_t *reply, size_t row)
{
    return json_array_get(json_object_get(reply->json, "rows"), row);
}

static double number(const json_t *object, const char *key)
{
    assert_true(json_is_number(json_object_get(object, key)));
    return json_number_value(json_object_get(object, key));
}

static void intervals_of_the_eight_schools(void **state)
{
    const reply_t *reply = FETCH(.path = "/v1/intervals", .body = EIGHT_SCHOOLS,
                                 .headers = LIST("Content-Type: application/json"));
    assert_int_equal(reply->status, 200);
    assert_string_equal(header_of(reply, "Content-Type"), "application/json");
    assert_int_equal(strtoul(header_of(reply, "Content-Length"), NULL, 10), reply->length);
    assert_int_equal(number(reply->json, "n_used"), 8);
    const json_t *school = row_of(reply, 0);
    assert_string_equal(json_string_value(json_object_get(school, "id")), "A");
    assert_true(fabs(number(school, "ci_upper") - (28 + 1.959963984540054 * 15)) < 1e-9);
    assert_true(number(school, "lower") <= 0);
    assert_true(number(school, "upper") > 0 &&
                number(school, "upper") < number(school, "ci_upper"));
}

static void lfdr_marks_the_clear_effect(void **state)
{
    const reply_t *reply = FETCH(.path = "/v1/lfdr", .body = "{\"z\":[0.1,-0.4,9,0.7,-1.1,0.3]}");
    assert_int_equal(reply->status, 200);
    assert_true(number(row_of(reply, 2), "lfdr") < 1e-6);
    assert_true(json_is_true(json_object_get(row_of(reply, 2), "discovery")));
    assert_true(json_is_false(json_object_get(row_of(reply, 0), "discovery")));
}

static void fit_finds_the_share_of_nulls(void **state)
{
    const reply_t *reply = FETCH(.path = "/v1/fit", .body = z_body(6000));
    assert_int_equal(reply->status, 200);
    assert_true(fabs(number(json_object_get(reply->json, "pi0"), "estimate") - 0.9) < 0.05);
    assert_non_null(json_object_get(reply->json, "fit"));
    assert_null(json_object_get(reply->json, "rows"));
}

static void tables_go_in_and_out_with_options_in_the_query(void **state)
{
    const reply_t *reply =
        FETCH(.path = "/v1/lfdr?fields=z%2Clfdr&&z_column=my+score&",
              .body = "id,my score\na,1.5\nb,NA\nc,-2\n", .headers = LIST("Accept: text/csv"));
    assert_int_equal(reply->status, 200);
    assert_contains(header_of(reply, "Content-Type"), "text/csv");
    assert_contains(reply->body, "id,z,lfdr");
    assert_contains(header_of(reply, "Fiducia-Warnings"), "rows_skipped");
    assert_contains(header_of(reply, "Fiducia-Input"), "my score");
}

static void a_declared_charset_is_read(void **state)
{
    const reply_t *reply = FETCH(.path = "/v1/lfdr", .body = "id,z\nZ\xfcrich,1\n",
                                 .headers = LIST("Content-Type: text/csv; charset=windows-1252"));
    assert_contains(reply->body, "Zürich");
}

static size_t gzip(const char *text, char *out, size_t size)
{
    z_stream stream = {.next_in = (Bytef *)text,
                       .avail_in = (uInt)strlen(text),
                       .next_out = (Bytef *)out,
                       .avail_out = (uInt)size};
    assert_int_equal(deflateInit2(&stream, 1, Z_DEFLATED, 16 + MAX_WBITS, 8, 0), Z_OK);
    assert_int_equal(deflate(&stream, Z_FINISH), Z_STREAM_END);
    deflateEnd(&stream);
    return stream.total_out;
}

static void a_long_reply_is_the_same_however_it_travels(void **state)
{
    static char packed[1 << 22];
    const char *path = "/v1/lfdr?fields=z,lfdr";
    const char *body = z_body(MANY_ROWS);
    const reply_t *reply = FETCH(.path = path, .body = body);
    assert_string_equal(header_of(reply, "Transfer-Encoding"), "chunked");
    json_t *sent = json_loads(body, 0, NULL);
    for (size_t row = 0; row < MANY_ROWS; row++)
        assert_true(number(row_of(reply, row), "z") ==
                    json_real_value(json_array_get(json_object_get(sent, "z"), row)));
    json_decref(sent);

    char *first = strdup(reply->body);
    const request_t others[] = {
        {.path = path, .body = body, .headers = LIST("Transfer-Encoding: chunked")},
        {.path = path, .body = body, .old_http = true},
        {.path = path,
         .body = packed,
         .length = gzip(body, packed, sizeof packed),
         .headers = LIST("Content-Encoding: gzip")},
    };
    for (size_t i = 0; i < sizeof others / sizeof *others; i++)
        assert_true(strcmp(fetch(others[i])->body, first) == 0);
    free(first);
}

static void bad_requests_get_problems(void **state)
{
    assert_int_equal(FETCH(.path = "/v1/lfdr", .body = "{\"z\":[1,")->status, 400);
    assert_in_range(FETCH(.path = "/v1/lfdr", .body = "")->status, 400, 422);
    const reply_t *reply = FETCH(.path = "/v1/lfdr", .body = "{\"p\":[0.2,1.5]}");
    assert_problem(reply, 422, "invalid_value");
    assert_string_equal(json_string_value(json_object_get(reply->json, "pointer")), "/p/1");
    assert_contains(FETCH(.path = "/v1/lfdr?levle=0.9", .body = EIGHT_SCHOOLS)->body, "level");
    reply = FETCH(.path = "/v1/lfdr", .body = "x", .headers = LIST("Content-Encoding: br"));
    assert_int_equal(reply->status, 415);
}

static void an_error_early_in_a_long_body_is_reported(void **state)
{
    char *body = strdup(z_body(MANY_ROWS * 2));
    *strchr(body, ',') = '?';
    assert_int_equal(FETCH(.path = "/v1/lfdr", .body = body, .headers = LIST("Expect:"))->status,
                     400);
    free(body);
}

static void wrong_paths_and_methods_are_named(void **state)
{
    assert_problem(FETCH(.path = "/v2/lfdr"), 404, "not_found");
    assert_problem(FETCH(.path = "/v1/lfdr/x", .body = EIGHT_SCHOOLS), 404, "not_found");
    const reply_t *reply = FETCH(.path = "/v1/lfdr");
    assert_problem(reply, 405, "method_not_allowed");
    assert_string_equal(header_of(reply, "Allow"), "POST, OPTIONS");
    assert_problem(FETCH(.method = "BREW", .path = "/livez"), 405, "method_not_allowed");
}

static void probes_and_documents_answer(void **state)
{
    assert_int_equal(FETCH(.path = "/livez")->status, 200);
    assert_int_equal(FETCH(.path = "/readyz")->status, 200);
    assert_int_equal(FETCH(.method = "HEAD", .path = "/readyz")->status, 200);
    assert_contains(FETCH(.path = "/version")->body, FID_VERSION);
    assert_contains(FETCH(.path = "/openapi.yaml")->body, "openapi: 3.1");
}

static void the_page_has_a_strict_policy(void **state)
{
    const reply_t *reply = FETCH(.path = "/");
    assert_contains(header_of(reply, "Content-Type"), "text/html");
    assert_string_equal(header_of(reply, "X-Content-Type-Options"), "nosniff");
    assert_contains(header_of(reply, "Content-Security-Policy"), "default-src 'none'");
    assert_null(strstr(header_of(reply, "Content-Security-Policy"), "unsafe"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(intervals_of_the_eight_schools),
        cmocka_unit_test(lfdr_marks_the_clear_effect),
        cmocka_unit_test(fit_finds_the_share_of_nulls),
        cmocka_unit_test(tables_go_in_and_out_with_options_in_the_query),
        cmocka_unit_test(a_declared_charset_is_read),
        cmocka_unit_test(a_long_reply_is_the_same_however_it_travels),
        cmocka_unit_test(bad_requests_get_problems),
        cmocka_unit_test(an_error_early_in_a_long_body_is_reported),
        cmocka_unit_test(wrong_paths_and_methods_are_named),
        cmocka_unit_test(the_page_has_a_strict_policy),
        /* The last test stops the server, because cmocka passes over a failure in a group's
           teardown. */
        SERVER_TEST(probes_and_documents_answer),
    };
    return cmocka_run_group_tests(tests, server_find, NULL);
}
