/* JSON bodies, and options. */
#include "expect.h"
#include "reading.h"

static const char clean[] =
    "{\"id\":[\"A\",\"B\",\"C\"],\"estimate\":[2.5,-0.5,null],\"se\":[2,2,2]}";

static void every_form_gives_the_same_result(void **state)
{
    (void)state;
    static const char *const bodies[] = {
        "\uFEFF {\n\"se\" : 2.0 ,\r\n\"\\u0069d\":[ \"\\u0041\" , \"B\",\"C\" "
        "],\t\"estimate\":[25e-1,-0.5,null ] , \"level\":null}\n",
        "{\"id\":[\"A\",\"B\",\"C\"],\"beta\":[\"2.5\",-0.5,\"NA\"],\"StdErr\":2,\"level\":[0.95],"
        "\"df\":null,\"group\":null}",
        "{\"rows\":[{\"id\":\"A\",\"estimate\":2.5},{\"estimate\":-0.5,\"id\":\"B\"},{\"id\":\"C\"}"
        "],\"se\":2}",
        "[{\"_row\":\"A\",\"logFC\":2.5,\"lfcSE\":2,\"x\":{\"y\":[1]}},{\"_row\":\"B\",\"logFC\":-"
        "0.5,\"lfcSE\":2,\"count\":0},{\"_row\":\"C\",\"lfcSE\":2}]",
        "{\"rows\":[{\"a\":\"A\",\"b\":2.5,\"c\":\"2\"},{\"a\":\"B\",\"b\":-0.5,\"c\":2},{\"a\":"
        "\"C\",\"c\":2}],\"id_column\":\"a\",\"estimate_column\":\"b\",\"se_column\":\"c\"}",
        "{\"estimate\":{\"A\":2.5,\"B\":-0.5,\"C\":null},\"se\":{\"A\":2,\"B\":2,\"C\":2},"
        "\"method\":{\"A\":\"x\",\"B\":\"y\",\"C\":\"z\"}}",
        "{\"a\":[2.5,-0.5,null],\"variance\":4,\"id\":[\"A\",\"B\",\"C\"],\"p\":[\"n.s.\",true,[1]]"
        ",\"estimate_column\":\"a\"}",
    };
    EACH(body, bodies)
    expect_same_rows(asking(NULL, *body), asking(NULL, clean));
}

static void ids_come_back_as_they_were_sent(void **state)
{
    (void)state;
    answer_t answer = accepted(asking(
        NULL,
        "{\"rows\":[{\"z\":1,\"k\":100000},{\"z\":1,\"k\":12345678901234567891},{\"z\":1,\"k\":"
        "\"\u00E9\\\"\\u0001\"},{\"z\":1}],\"id_column\":\"k\",\"layout\":\"columns\"}"));
    assert_non_null(
        strstr(answer.text, "\"id\":[100000,12345678901234567891,\"\u00E9\\\"\\u0001\",null]"));
    answer_free(&answer);
}

static void the_order_of_keys_never_matters(void **state)
{
    (void)state;
    static const char *const members[][3] = {
        {"\"group_column\":\"g\"", "\"g\":[1,1.0,2e0,2]", "\"z\":[1,2,3,4]"},
        {"\"id_column\":\"g\"", "\"g\":[1.50,\"a\",1e2]", "\"z\":[1,2,3]"},
        {"\"group_column\":\"p\"", "\"p\":[\"a\",\"b\"]", "\"z\":[1,2]"},
        {"\"ID\":[\"a\"]", "\"id\":[\"b\"]", "\"z\":[1]"}};
    EACH(m, members)
    for (size_t first = 1; first < 3; first++) {
        char plain[200], turned[200];
        snprintf(plain, sizeof plain, "{%s,%s,%s}", (*m)[0], (*m)[1], (*m)[2]);
        snprintf(turned, sizeof turned, "{%s,%s,%s}", (*m)[first], (*m)[3 - first], (*m)[0]);
        answer_t a = accepted(asking(NULL, plain)), b = accepted(asking(NULL, turned));
        assert_string_equal(a.text, b.text);
        answer_free(&a);
        answer_free(&b);
    }
    answer_t answer = accepted(asking("group_column=g", "{\"g\":[1,1.0],\"z\":[1,2]}"));
    expect_member(&answer, "groups/0/n", "2");
    answer_free(&answer);
}

static void one_covariance_may_serve_all_rows(void **state)
{
    (void)state;
    ask_t shared =
        asking(NULL, "{\"estimate\":[null,[1,2],[3,-4]],\"covariance\":[[1,0.5],[0.5,2]]}");
    expect_same_rows(shared,
                     asking(NULL, "[{},{\"estimate\":[1,2],\"covariance\":[[1,0.5],[0.5,2]]},{"
                                  "\"estimate\":[3,-4],\"covariance\":[[1,0.5],[0.5,2]]}]"));
    answer_t answer = accepted(shared);
    assert_true(member_at(&answer, "rows/2/radius") && !member_at(&answer, "rows/2/lower"));
    answer_free(&answer);
}

static void bad_data_is_named_with_its_place(void **state)
{
    (void)state;
    static const refusal_t cases[] = {
        {NULL, "{\"z\":\n [1 2]}", 400, "invalid_json", "near '2'", "2:5"},
        {NULL, "{\"z\":[1,NaN]}", 400, "invalid_json", "Write null", NULL},
        {NULL, "{\"z\":[1],\"z\":[2]}", 400, "invalid_json", "duplicate", NULL},
        {NULL, "{\"z\":[1,\"high\"]}", 422, "invalid_value", "row 2", "/z/1"},
        {NULL, "{\"rows\":[{\"z\":1},{\"z\":true}]}", 422, "invalid_value", "true", "/rows/1/z"},
        {"se_column=a/b", "[{\"estimate\":1,\"a/b\":-1}]", 422, "invalid_value", "row 1",
         "/0/a~1b"},
        {NULL, "{\"z\":{\"a\":1,\"b\":\"x\"}}", 422, "invalid_value", "row 2", "/z/b"},
        {NULL, "{\"estimate\":[1,2],\"se\":-1}", 422, "invalid_value", "se", "/se"},
        {NULL, "{\"estimate\":[1,2],\"se\":[1]}", 422, "unequal_lengths", "has 2", "/se"},
        {NULL, "{\"z\":[1,2],\"id\":[\"a\",{}]}", 422, "invalid_value", "string", "/id/1"},
        {NULL, "{\"z\":[[1,2]]}", 422, "invalid_value", "shape", "/z"},
        {NULL, "{\"estimate\":[[1,2],[1]],\"covariance\":[[1,0],[0,1]]}", 422, "invalid_value",
         "shape", "/estimate/1"},
        {NULL, "{\"estimate\":[[1,2]],\"covariance\":[[[1]]]}", 422, "invalid_value", "shape",
         "/covariance"},
        {NULL, "{\"estimate\":[[1,2],[1,2]],\"covariance\":[[[1,0],[0,1]],[[1,2],[2,1]]]}", 422,
         "invalid_value", "positive definite", "/covariance/1"},
        {NULL, "[1.5,2]", 422, "invalid_value", "records", "/0"},
        {NULL, "{\"rows\":3}", 422, "invalid_value", "records", "/rows"},
        {NULL, "{\"estimate\":{\"a\":1,\"b\":2},\"se\":{\"b\":1,\"a\":2}}", 422, "invalid_value",
         "same order", "/se"},
        {NULL, "{\"columns\":[\"z\"],\"index\":[0],\"data\":[[1]]}", 422, "unknown_option",
         "orient=", "/columns"},
        {NULL, "{\"0\":{\"z\":1},\"1\":{\"z\":2}}", 422, "missing_column", "orient=", NULL},
        {NULL, "{}", 422, "no_rows", "no rows", NULL},
        {NULL, "{\"z\":[]}", 422, "no_rows", "no rows", NULL},
    };
    expect_refusals(cases, COUNT_OF(cases));
}

static void bad_options_say_what_is_accepted(void **state)
{
    (void)state;
    static const refusal_t cases[] = {
        {NULL, "{\"z\":[1],\"levle\":0.9}", 422, "unknown_option", "`level`", "/levle"},
        {NULL, "{\"z\":[1,2],\"tials\":[0.1,0.9]}", 422, "unknown_option", "`tails`", "/tials"},
        {NULL, "{\"estimate\":[1],\"se\":[1],\"dff\":[3]}", 422, "unknown_option", "`df`", "/dff"},
        {NULL, "{\"z\":[1],\"options\":{\"level\":0.9}}", 422, "unknown_option", "options",
         "/options"},
        {"FDR=0.1", "z\n1", 422, "unknown_option", "`fdr`", NULL},
        {NULL, "{\"z\":[1],\"level\":95}", 422, "invalid_option", "between", "/level"},
        {NULL, "{\"z\":[1],\"level\":\"0.9\"}", 422, "invalid_option", "a number", "/level"},
        {NULL, "{\"z\":[1],\"level\":{\"a\":1}}", 422, "invalid_option", "object", "/level"},
        {NULL, "{\"z\":[1],\"fields\":[]}", 422, "invalid_option", "q_value", "/fields"},
        {"level=nan", "z\n1", 422, "invalid_option", "a number", NULL},
        {"level", "z\n1", 422, "invalid_option", "a number", NULL},
        {"tails=0.1,", "z\n1", 422, "invalid_option", "list", NULL},
        {"method=mel", "z\n1", 422, "invalid_option", "is mle", NULL},
        {"fields=lfdr,qvalue", "z\n1", 422, "invalid_option", "is q_value", NULL},
        {"fdr=0.1&fdr=0.2", "z\n1", 422, "conflicting_options", "twice", NULL},
        {"fdr=0.1", "{\"z\":[1],\"fdr\":0.2}", 422, "conflicting_options", "query string", "/fdr"},
    };
    expect_refusals(cases, COUNT_OF(cases));
}

static void the_query_string_and_json_give_the_same_options(void **state)
{
    (void)state;
    expect_same_rows(
        asking("locations=2,-1&tails=0.1,1&fields=upper,lower,lower&method=mle&", "{\"z\":[1,3]}"),
        asking(NULL, "{\"z\":[1,3],\"locations\":[2,-1],\"tails\":[0.1,1],\"fields\":[\"upper\","
                     "\"lower\"],\"method\":\"mle\"}"));
}

static void a_route_passes_over_the_options_of_another(void **state)
{
    (void)state;
    static const char *const others[] = {
        [API_ROUTE_FIT] =
            "fields=radius&fdr=0.1&threshold=1&draws=5&seed=1&layout=columns&tails=0,0.5",
        [API_ROUTE_LFDR] = "shape=highest-density&tails=0,0.5&null_band=1"};
    for (api_route_t route = 0; route < COUNT_OF(others); route++) {
        answer_t with = accepted((ask_t){route, others[route], .body = "p\n0.01\n0.4"});
        answer_t without = accepted((ask_t){route, .body = "p\n0.01\n0.4"});
        assert_string_equal(with.text, without.text);
        answer_free(&with);
        answer_free(&without);
    }
}

// clang-format off
static const char *const valid[] = {
    "0", "-0", "-0.0", "1E+2", "0.1", "1e-400", "5e-324", "1.7976931348623157e308",
    "9007199254740993",
    "100000000000000000000", "null", "true", "\"\"", "\"\\ud83d\\ude00\u00E9\"",
    "[]", "[1, null]", "[[1,2],[3,4]]", "[[1],2]", "{\"a\":[{}]}"};
static const char *const invalid[] = {
    "", "01", "-", "+1", "1.", ".5", "1.e2", "1e", "1e999", "0x10", "-inf",
    "NaN", "nul", "nullx", "tr ue", "1null", "1,", "1 2",
    "\"a", "\"\\x\"", "\"\\ud83d\"", "\"\\u0000\"", "\"\xC0\x80\"", "\"\xED\xA0\x80\"", "\"\t\"",
    "[1,]", "[1}", "{\"a\":1,\"a\":2}", "'a'"};
static const char *const places[][2] = {
    {"{\"z\":[1,", "]}"}, {"{\"id\":[1,", "]}"}, {"{\"df\":", "}"}, {"[{\"other\":", "}]"},
    {"{\"rows\":[{\"other\":", "}]}"}, {"{\"z\":{\"a\":", "}}"},
    {"{\"fit\":{\"a\":[2,3],\"b\":", ",\"c\":null}}"}};
// clang-format on

static void values_are_judged_as_jansson_judges_them(void **state)
{
    (void)state;
    EACH(place, places)
    for (size_t i = 0; i < COUNT_OF(valid) + COUNT_OF(invalid); i++) {
        char body[128];
        snprintf(body, sizeof body, "%s%s%s", (*place)[0],
                 i < COUNT_OF(valid) ? valid[i] : invalid[i - COUNT_OF(valid)], (*place)[1]);
        assert_int_equal(require_same_as_jansson(text_of(body)), i < COUNT_OF(valid));
        require_same_in_pieces(text_of(body), 1);
    }
}

static void a_body_cut_short_is_refused(void **state)
{
    (void)state;
    static const char body[] = "{\"rows\":[{\"id\":\"a\\\"\",\"z\":-1.5e2}],\"df\":[3],\"tails\":["
                               "0,1],\"x\":{\"a\":null}}";
    for (size_t length = 1; length < sizeof body; length++)
        assert_int_equal(require_same_as_jansson((text_t){body, length}), length == strlen(body));
}

static void long_arrays_read_the_same_in_pieces(void **state)
{
    (void)state;
    char *bodies[] = {
        repeated("{\"z\":[", "%d,%.17g", ", ", 20000, "],\"id\":[\"a\"]}"),
        repeated("{\"id\":[", "\"%d,1,%g\"", ",", 20000, "]}"),
        repeated("{\"rows\":[", "{\"id\":\"g%d\",\"z\":%.17g},{\"x\":1}", ",", 20000,
                 ",{\"x\":\"a\",\"y\":2}]}"),
        repeated("[", "{\"id\":\"%d},{\",\"z\":%.17g,\"x\":[{},{}]}", ",\n", 20000, "]"),
    };
    for (size_t i = 0; i < COUNT_OF(bodies); i++) {
        assert_true(require_same_as_jansson(text_of(bodies[i])));
        require_same_in_pieces(text_of(bodies[i]), 200003);
        free(bodies[i]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_form_gives_the_same_result),
        cmocka_unit_test(ids_come_back_as_they_were_sent),
        cmocka_unit_test(the_order_of_keys_never_matters),
        cmocka_unit_test(one_covariance_may_serve_all_rows),
        cmocka_unit_test(bad_data_is_named_with_its_place),
        cmocka_unit_test(bad_options_say_what_is_accepted),
        cmocka_unit_test(the_query_string_and_json_give_the_same_options),
        cmocka_unit_test(a_route_passes_over_the_options_of_another),
        cmocka_unit_test(values_are_judged_as_jansson_judges_them),
        cmocka_unit_test(a_body_cut_short_is_refused),
        cmocka_unit_test(long_arrays_read_the_same_in_pieces),
    };
    return cmocka_run_group_tests(tests, start_api, NULL);
}
