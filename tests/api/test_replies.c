/* Replies in each format, and the fixed documents. */
#include "expect.h"

static void expect_table(const char *accept, const char *query, const char *body,
                         const char *expected)
{
    answer_t answer = accepted((ask_t){API_ROUTE_INTERVALS, query, body, .accept = accept});
    assert_string_equal(answer.text, expected);
    answer_free(&answer);
}

static void expect_keys(api_route_t route, const char *query, const char *expected)
{
    answer_t answer = accepted((ask_t){route, query, "z\n1", .accept = "text/csv"});
    *strchr(answer.text, '\n') = '\0';
    assert_string_equal(answer.text, expected);
    answer_free(&answer);
}

static void each_route_has_its_default_fields(void **state)
{
    (void)state;
    expect_keys(API_ROUTE_LFDR, NULL, "lfdr,q_value,discovery,direction");
    expect_keys(API_ROUTE_INTERVALS, NULL, "estimate,ci_lower,ci_upper,lower,upper,lfdr,shrunk");
    expect_keys(API_ROUTE_LFDR, "threshold=1",
                "lfdr,q_value,discovery,prob_above,prob_below,direction");
    expect_keys(API_ROUTE_LFDR, "fields=upper,z", "upper,z");
    expect_keys(API_ROUTE_FIT, NULL, "location,weight");
}

static void numbers_read_back_exactly(void **state)
{
    (void)state;
    expect_table(
        "text/csv", "fields=estimate",
        "{\"estimate\":[0.1,100000,-2.2250738585072014e-308,0.30000000000000004],\"se\":1e6}",
        "estimate\n0.1\n100000\n-2.2250738585072014e-308\n0.30000000000000004\n");
}

static void ids_stay_text_in_a_spreadsheet(void **state)
{
    (void)state;
    expect_table("text/csv", "fields=z",
                 "{\"z\":1,\"id\":[\"=1+1\",\"@a\",\"-2+3\",\"+x\",\" "
                 "=1\",\"-5\",\"a,\\\"b\\\"\",\"a;=1\",\"x\\u000ay\",null]}",
                 "id,z\n'=1+1,1\n'@a,1\n'-2+3,1\n'+x,1\n' "
                 "=1,1\n-5,1\n\"a,\"\"b\"\"\",1\n\"a;=1\",1\n\"x\ny\",1\n,1\n");
}

static void accept_chooses_the_format(void **state)
{
    (void)state;
    expect_table("application/json;q=0.5, TEXT/tab-separated-values", "fields=z,se", "z\n1",
                 "z\tse\n1\t1\n");
    expect_table("text/csv, */*", "fields=upper&tails=0.5,1&method=confidence", "z\n1",
                 "upper\n\"\"\n");
    expect_table("text/*", "fields=z,se", "z\n1", "z,se\n1,1\n");
    expect_table("*/*, application/json;q=0.9, text/csv;q=0", "fields=z,se", "z\n1",
                 "z\tse\n1\t1\n");
    expect_table("text/csv, application/json", "fields=z", "z\n1", "z\n1\n");
    static const char *const for_json[] = {"text/csv;q=0, text/html",
                                           "text/csv;q=0.1, */*",
                                           "*/*",
                                           "application/*, text/*;q=0.9",
                                           "",
                                           "csv"};
    EACH(accept, for_json)
    {
        answer_t answer = accepted((ask_t){API_ROUTE_LFDR, NULL, "z\n1", .accept = *accept});
        assert_non_null(answer.json);
        answer_free(&answer);
    }
}

static void a_table_has_its_warnings_and_input_in_headers(void **state)
{
    (void)state;
    answer_t answer = accepted((ask_t){API_ROUTE_LFDR, "z_column=\u03B6\U0001F600",
                                       "\u03B6\U0001F600\n1\nNA\n", .accept = "text/csv"});
    assert_non_null(strstr(answer.warnings_header, "{\"code\":\"rows_skipped\",\"detail\":"));
    assert_true(text_opens_with(text_of(answer.input_header),
                                "{\"z\":\"\\u03b6\\ud83d\\ude00\",\"reading\":"));
    assert_non_null(strstr(answer.text, "direction,skipped\n"));
    answer_free(&answer);
}

static void groups_are_listed_in_order_of_appearance(void **state)
{
    (void)state;
    static const char body[] =
        "{\"z\":[1,3,null,2,0],\"group\":[\"b\",7,\"empty\",\"b\",null],\"layout\":\"columns\"}";
    for (api_route_t route = 0; route < API_ROUTE_COUNT; route++) {
        answer_t answer = accepted((ask_t){route, NULL, .body = body});
        expect_member(&answer, "pi0", "null");
        expect_member(&answer, "groups/0/n", "2");
        expect_member(&answer, "groups/1/group", "7");
        expect_member(&answer, "groups/2/pi0", "null");
        if (route == API_ROUTE_FIT)
            expect_member(&answer, "groups/1/fit/version", "2");
        else
            expect_member(&answer, "columns/group", "['b',7,'empty','b',null]");
        answer_free(&answer);
    }
}

static void expect_same_in_columns(const answer_t *rows, const answer_t *columns, const char *key)
{
    json_t *column = json_object_get(member_at(columns, "columns"), key);
    assert_int_equal(json_array_size(column), json_array_size(member_at(rows, "rows")));
    for (size_t i = 0; i < json_array_size(column); i++) {
        json_t *value = json_object_get(json_array_get(member_at(rows, "rows"), i), key);
        assert_true(json_equal(json_array_get(column, i), value ? value : json_null()));
    }
}

static void many_blocks_make_one_reply_in_either_layout(void **state)
{
    (void)state;
    char *table = repeated("id,z\n", "g%d,%.17g\n", "", 20000, "last,NA\n");
    answer_t rows = accepted(asking(NULL, table)),
             columns = accepted(asking("layout=columns", table));
    assert_true(rows.blocks > 5 && columns.blocks > 10);
    expect_member(&rows, "rows/19999/id", "'g19999'");
    const char *key;
    json_t *value;
    json_object_foreach(member_at(&rows, "rows/20000"), key, value)
        expect_same_in_columns(&rows, &columns, key);
    answer_free(&rows);
    answer_free(&columns);
    free(table);
}

static void ids_that_are_all_escapes_fit_their_blocks(void **state)
{
    (void)state;
    char id[1025] = "", format[1100];
    memset(id, '\x01', sizeof id - 1);
    snprintf(format, sizeof format, "%s,%%d,%%g\n", id);
    char *table = repeated("id,n,z\n", format, "", 200, "");
    answer_t answer = accepted(asking("fields=z", table));
    assert_true(answer.blocks > 2);
    assert_string_equal(json_string_value(member_at(&answer, "rows/199/id")), id);
    answer_free(&answer);
    free(table);
}

static void a_problem_of_the_servers_fits_whatever_its_detail(void **state)
{
    (void)state;
    char detail[2 * API_PROBLEM_SIZE] = "", out[API_PROBLEM_SIZE];
    memset(detail, '\xFF', sizeof detail - 1);
    json_t *problem = json_loadb(out, api_problem_write(404, "not_found", detail, out), 0, NULL);
    assert_string_equal(json_string_value(json_object_get(problem, "title")), "Not Found");
    json_decref(problem);
}

static void documents_are_found_by_path(void **state)
{
    (void)state;
    assert_true(text_opens_with(api_document_find("/openapi.yaml")->body, "openapi: 3.1"));
    assert_string_equal(api_document_find("/")->content_type, "text/html; charset=utf-8");
    assert_non_null(strstr(api_document_find("/version")->body.bytes, FID_VERSION));
    assert_null(api_document_find("/page/../openapi.yaml"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_route_has_its_default_fields),
        cmocka_unit_test(numbers_read_back_exactly),
        cmocka_unit_test(ids_stay_text_in_a_spreadsheet),
        cmocka_unit_test(accept_chooses_the_format),
        cmocka_unit_test(a_table_has_its_warnings_and_input_in_headers),
        cmocka_unit_test(groups_are_listed_in_order_of_appearance),
        cmocka_unit_test(many_blocks_make_one_reply_in_either_layout),
        cmocka_unit_test(ids_that_are_all_escapes_fit_their_blocks),
        cmocka_unit_test(a_problem_of_the_servers_fits_whatever_its_detail),
        cmocka_unit_test(documents_are_found_by_path),
    };
    return cmocka_run_group_tests(tests, start_api, NULL);
}
