/* Limits, memory and failures of the host. */
#include "expect.h"

/* The most memory that a call held at once. */
static size_t peak_of(ask_t ask, unsigned status)
{
    test_host_t host;
    test_host_init(&host, true);
    ask.host = &host;
    ask.piece = 1 << 20;
    answer_t answer = exchange(ask);
    if (answer.status != status)
        fail_msg("%.60s gave %.300s", ask.body, answer.text);
    answer_free(&answer);
    return host.peak;
}

static void the_limit_on_rows_holds_in_every_form(void **state)
{
    (void)state;
    static const char *const bodies[] = {"{\"z\":[1,2,3]}", "[{\"z\":1},{},{}]",
                                         "{\"z\":{\"a\":1,\"b\":2,\"c\":3}}", "z\n1\n2\n3\n"};
    EACH(body, bodies)
    {
        ask_t ask = {API_ROUTE_LFDR, .body = *body, .max_rows = 2};
        expect_problem(ask, 413, "too_many_rows", "limit of 2", NULL);
        ask.max_rows = 3;
        peak_of(ask, 200);
    }
}

static void fixed_limits_are_stated(void **state)
{
    (void)state;
    const struct {
        char *body;
        const char *code, *in_detail;
    } cases[] = {
        {repeated("{\"tails\":", "[", "", 100, ""), "limit_exceeded", "nesting 32"},
        {repeated("{\"z\":[1],\"id\":[\"", "a", "", 1025, "\"]}"), "invalid_value", "1024 bytes"},
        {repeated("{\"z\":[1],\"", "a", "", 1025, "\":1}"), "limit_exceeded", "1024 bytes"},
        {repeated("[{", "\"%d\":1", ",", 1025, "}]"), "limit_exceeded", "1024 columns"},
        {repeated("{\"z\":1,\"group\":[", "%d", ",", 100001, "]}"), "limit_exceeded",
         "100000 groups"},
        {repeated("z,p\n1,1\n", "1", ",", 16385, "\n"), "limit_exceeded", "16384 cells"},
        {repeated("z\n1\n\"", "1\n", "", 40000, ""), "limit_exceeded", "closing quote"},
        {repeated("z\n1\n", "%100d", "", 80000, ""), "limit_exceeded", "4194304 bytes"},
    };
    EACH(c, cases)
    {
        expect_problem(asking(NULL, c->body), 422, c->code, c->in_detail, NULL);
        free(c->body);
    }
}

static void no_body_takes_many_times_its_size(void **state)
{
    (void)state;
    char *many_keys = repeated("{\"rows\":[{\"z\":1,", "\"%d\":1", ",", 500, "},");
    char *long_vector = repeated("{\"estimate\":[[", "1", ",", 64, "],");
    char *bodies[] = {
        repeated("[", "{}", ",", 1000000, "]"),
        repeated(many_keys, "{}", ",", 1000000, "]}"),
        repeated(long_vector, "null", ",", 1000000, "]}"),
        repeated("{\"fit\":[", "{}", ",", 1000000, "]}"),
        repeated("{\"locations\":[", "0", ",", 1500000, "]}"),
        repeated("{\"other\":[", "0", ",", 1500000, "]}"),
    };
    for (size_t i = 0; i < COUNT_OF(bodies); i++) {
        assert_in_range(peak_of(asking(NULL, bodies[i]), 422), 1, 12 * strlen(bodies[i]));
        free(bodies[i]);
    }
    free(many_keys);
    free(long_vector);
}

static void the_limit_on_a_body_applies_once_it_is_inflated(void **state)
{
    (void)state;
    char *text = repeated("z\n1\n", "#%1000d\n", "", 20000, "");
    ask_t ask = {API_ROUTE_LFDR, .content_encoding = "gzip", .max_body = 4 << 20};
    char *bomb = gzipped(text, &ask.length);
    ask.body = bomb;
    assert_in_range(peak_of(ask, 413), 1, 8 << 20);
    free(bomb);
    free(text);
}

/* `exchange` itself checks that nothing leaks. */
static void fail_each_allocation(ask_t ask)
{
    test_host_t host;
    ask.host = &host;
    for (size_t n = 1;; n++) {
        test_host_init(&host, true);
        host.fail_at = n;
        answer_t answer = exchange(ask);
        answer_free(&answer);
        assert_int_equal(answer.stopped, host.allocations < n ? FID_OK : FID_NO_MEMORY);
        if (host.allocations < n)
            return;
    }
}

static void any_allocation_may_fail(void **state)
{
    (void)state;
    char *long_id = repeated("{\"rows\":[{\"z\":1,\"k\":1},{\"z\":2,\"k\":\"", "\\u00e9", "", 400,
                             "\"}],\"group_column\":\"k\",\"tails\":[0,0.5]}");
    char *long_array = repeated("{\"other\":[", "%d,%.17g", ",", 6000, "]}");
    const char *bodies[] = {long_id, long_array, "{\"z\":{\"a\":1},\"id_column\":\"z\"}",
                            "{\"z\":[1 2]}", "{\"estimate\":[[1,2]],\"covariance\":[[1,0],[0,1]]}"};
    EACH(body, bodies)
    fail_each_allocation(asking(NULL, *body));
    ask_t ask = {API_ROUTE_FIT,
                 "locations=2&id_column=id",
                 .content_type = "text/csv;charset=latin1",
                 .content_encoding = "gzip",
                 .accept = "text/csv",
                 .piece = 7};
    char *bytes = gzipped("\"id\",\"z\"\n\"a\",1\n", &ask.length);
    ask.body = bytes;
    fail_each_allocation(ask);
    free(bytes);
    free(long_id);
    free(long_array);
}

static void a_cancelled_call_stops(void **state)
{
    (void)state;
    test_host_t host;
    test_host_init(&host, true);
    host.cancel_at = 2;
    answer_t answer =
        exchange((ask_t){API_ROUTE_LFDR, .body = "z\n1\n", .piece = 1, .host = &host});
    assert_int_equal(answer.stopped, FID_CANCELLED);
    assert_int_equal(host.questions, 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_limit_on_rows_holds_in_every_form),
        cmocka_unit_test(fixed_limits_are_stated),
        cmocka_unit_test(no_body_takes_many_times_its_size),
        cmocka_unit_test(the_limit_on_a_body_applies_once_it_is_inflated),
        cmocka_unit_test(any_allocation_may_fail),
        cmocka_unit_test(a_cancelled_call_stops),
    };
    return cmocka_run_group_tests(tests, start_api, NULL);
}
