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

/* A body is its head, `most` items or one more, and its tail. */
static void each_fixed_limit_is_exact_and_named(void **state)
{
    (void)state;
    static const struct {
        const char *head, *item, *tail;
        int most;
        const char *in_detail;
    } cases[] = {
        {"{\"z\":[1],\"id\":[\"", "a", "\"]}", 1024, "1024 bytes"},
        {"[{\"z\":1,\"", "a", "\":1}]", 1024, "1024 bytes"},
        {"[{", "\"k%d\":1,", "\"z\":1}]", 1023, "1024 columns"},
        {"{\"z\":1,\"method\":\"confidence\",\"group\":[", "%d,", "-1]}", 99999, "100000 groups"},
        {"z", ",", "\n1\n", 16383, "16384 cells"},
        {"z,note\n1,a", ",", "\n", 16382, "16384 cells"},
        {"z,note\n1,\"", "a", "\"\n", 65536, "65536 bytes"},
        {"z,note\n1,\"", "\"\"", "\"\n", 32768, "65536 bytes"},
        {"z\n1\n", " ", "1\n", (4 << 20) - 1, "4194304 bytes"},
        {"[{\"z\":1,\"note\":\"", "a", "\"}]", (4 << 20) - 2, "4194304 bytes"},
        {"", "A title\n", "z\n1\n", 199, "200 lines"},
        {"#", " ", "\nz\n1\n", (1 << 20) - 4, "1048576 bytes"},
        {"[{\"z\":1,\"x\":[", "0,", "0]}]", 249999, "250000 items"},
        {"[{\"z\":1,\"x\":[", "{},", "0]}]", 4095, "4096 arrays"},
    };
    EACH(c, cases)
    {
        char *within = repeated(c->head, c->item, "", c->most, c->tail),
             *past = repeated(c->head, c->item, "", c->most + 1, c->tail);
        peak_of(asking(NULL, within), 200);
        for (size_t piece = 0; piece <= 70001; piece += 70001) {
            answer_t answer = exchange((ask_t){API_ROUTE_LFDR, .body = past, .piece = piece});
            if (answer.status != 422 || !strstr(answer.text, c->in_detail))
                fail_msg("%.40s gave %.300s", past, answer.text);
            answer_free(&answer);
        }
        free(within);
        free(past);
    }
}

static void nesting_has_an_exact_limit(void **state)
{
    (void)state;
    for (int depth = 32; depth <= 33; depth++) {
        char *head = repeated("[{\"z\":1,\"x\":", "[", "", depth, "");
        char *body = repeated(head, "]", "", depth, "}]");
        if (depth == 32)
            peak_of(asking(NULL, body), 200);
        else
            expect_problem(asking(NULL, body), 422, "limit_exceeded", "nesting 32", NULL);
        free(head);
        free(body);
    }
}

static void columns_without_a_role_take_little_memory(void **state)
{
    (void)state;
    char *narrow = repeated("id,z\n", "g%d,%-26.3f\n", "", 400000, "");
    char *wide =
        repeated("id,z,chr,test,pos,note\n", "g%1$d,%2$.3f,12,ADD,%1$d,n%1$d\n", "", 400000, "");
    size_t least = peak_of(asking("method=confidence", narrow), 200);
    assert_in_range(peak_of(asking("method=confidence", wide), 200), least / 2, least + least / 8);
    free(narrow);
    free(wide);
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
    const char *bodies[] = {long_id,
                            long_array,
                            "{\"z\":{\"a\":1},\"id_column\":\"z\"}",
                            "{\"z\":[1 2]}",
                            "{\"z\":[1],\"fit\":{\"a\":[1,2],\"b\":[{\"c\":3}]}}",
                            "{\"z\":[1],\"a\":[2],\"b\":\"x\",\"keep\":\"a,z\",\"fields\":\"z\","
                            "\"group_column\":[\"a\",\"b\"]}",
                            "id,kind,z\na,x,1\na,\"y\"\"\",2\nb,x,0\nb,\"y\"\"\",1\n",
                            "{\"z\":1}\n{\"z\":2}",
                            "{\"estimate\":[[1,2]],\"covariance\":[[1,0],[0,1]]}"};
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
        cmocka_unit_test(each_fixed_limit_is_exact_and_named),
        cmocka_unit_test(nesting_has_an_exact_limit),
        cmocka_unit_test(columns_without_a_role_take_little_memory),
        cmocka_unit_test(no_body_takes_many_times_its_size),
        cmocka_unit_test(the_limit_on_a_body_applies_once_it_is_inflated),
        cmocka_unit_test(any_allocation_may_fail),
        cmocka_unit_test(a_cancelled_call_stops),
    };
    return cmocka_run_group_tests(tests, start_api, NULL);
}
