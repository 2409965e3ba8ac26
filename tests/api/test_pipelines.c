/* Options for pipelines: `keep`, groups from several columns, and `digits`. */
#include "expect.h"

static void expect_csv(const char *query, const char *body, const char *expected)
{
    answer_t answer = accepted((ask_t){API_ROUTE_LFDR, query, body, .accept = "text/csv"});
    assert_string_equal(answer.text, expected);
    answer_free(&answer);
}

static void kept_columns_come_back_as_text(void **state)
{
    (void)state;
    static const char table[] = "id,zip,=note,z\nA,00501,=1+1,1.50\nB,,\"x, y\",2\n";
    expect_csv("keep=zip,=note,z,id,zip&fields=z", table,
               "id,zip,'=note,input_z,z\nA,00501,'=1+1,1.50,1.5\nB,,\"x, y\",2,2\n");
    answer_t answer = accepted(asking("keep=ZIP", table));
    expect_member(&answer, "rows/0/zip", "'00501'");
    answer_free(&answer);
}

static void json_keeps_its_types_and_may_keep_any_key(void **state)
{
    (void)state;
    answer_t answer = accepted(
        asking(NULL, "{\"z\":[1,2],\"a \\\"long\\\" name, with a comma\":[7,\"x\"],\"run\":\"r1\","
                     "\"skipped\":[true,null],\"keep\":[\"a \\\"long\\\" name, with a "
                     "comma\",\"run\",\"skipped\"]}"));
    expect_member(&answer, "rows/0/a \"long\" name, with a comma", "7");
    expect_member(&answer, "rows/1/run", "'r1'");
    expect_member(&answer, "rows/0/input_skipped", "true");
    answer_free(&answer);
}

static void a_long_table_keeps_a_column_of_many_values(void **state)
{
    (void)state;
    char *table = repeated("id,pos,z\n", "g%1$d,0%1$d,%2$g\n", "", 9000, "");
    answer_t answer = accepted(asking("keep=pos&layout=columns", table));
    expect_member(&answer, "columns/pos/8999", "'08999'");
    answer_free(&answer);
    free(table);
}

static void groups_may_come_from_several_columns(void **state)
{
    (void)state;
    static const char table[] = "u,v,z\na,x,1\na,y,2\na,x,3\na|x,y,0\na,x|y,0\n,x,1\n";
    expect_same_rows(asking("group_column=u,v&id_column=", table),
                     asking(NULL, "{\"z\":[1,2,3,0,0,1],\"group\":[\"a|x\",\"a|y\",\"a|x\","
                                  "\"a\\\\|x|y\",\"a|x\\\\|y\",null]}"));
    answer_t answer = accepted(
        asking(NULL, "{\"z\":[1,2],\"u\":\"a\",\"v\":[1,2.0],\"group_column\":[\"u\",\"v\"]}"));
    expect_member(&answer, "groups/1/group", "'a|2'");
    expect_member(&answer, "input/group", "'u|v'");
    answer_free(&answer);
    expect_csv("group_column=u, v&fields=z", "\"u, v\",z\na,1\n", "group,z\na,1\n");
}

static void digits_round_the_rows(void **state)
{
    (void)state;
    static const char body[] = "{\"estimate\":[1234.56,-0.000012349,2,9.996],\"se\":1e4}";
    expect_csv("fields=estimate&digits=3", body, "estimate\n1230\n-1.23e-05\n2\n10\n");
    expect_csv("fields=estimate&digits=17", "{\"estimate\":[-2.2250738585072014e-308],\"se\":1}",
               "estimate\n-2.2250738585072014e-308\n");
    answer_t exact = accepted((ask_t){API_ROUTE_FIT, NULL, .body = body}),
             rounded = accepted((ask_t){API_ROUTE_FIT, "digits=2", .body = body});
    assert_string_equal(exact.text, rounded.text);
    answer_free(&exact);
    answer_free(&rounded);
}

static void faults_are_named(void **state)
{
    (void)state;
    char *too_many = repeated("keep=", "z", ",", 33, "");
    const refusal_t cases[] = {
        {"keep=a", "z\n1", 422, "missing_column", "`keep` names \"a\"", NULL},
        {"group_column=z,a", "z\n1", 422, "missing_column", "`group_column` names \"a\"", NULL},
        {"keep=a", "z,a\n1,\xA3", 422, "invalid_value", "charset", "2:2"},
        {"keep=a", "{\"z\":[1,2],\"a\":[1]}", 422, "unequal_lengths", "2 rows", "/a"},
        {"group_column=a,b", "{\"z\":[1],\"a\":[1],\"b\":[1,2]}", 422, "unequal_lengths", "\"b\"",
         "/b"},
        {too_many, "z\n1", 422, "limit_exceeded", "32 columns", NULL},
        {NULL, "{\"z\":[1],\"keep\":[1,2]}", 422, "invalid_option", "header", "/keep"},
        {"digits=0", "z\n1", 422, "invalid_option", "1 to 17", NULL},
        {"digits=18", "z\n1", 422, "invalid_option", "1 to 17", NULL},
        {NULL, "{\"z\":[1],\"digits\":2.5}", 422, "invalid_option", "whole", "/digits"},
    };
    expect_refusals(cases, COUNT_OF(cases));
    too_many[strlen(too_many) - 2] = '\0';
    answer_t answer = accepted(asking(too_many, "z\n1"));
    answer_free(&answer);
    free(too_many);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(kept_columns_come_back_as_text),
        cmocka_unit_test(json_keeps_its_types_and_may_keep_any_key),
        cmocka_unit_test(a_long_table_keeps_a_column_of_many_values),
        cmocka_unit_test(groups_may_come_from_several_columns),
        cmocka_unit_test(digits_round_the_rows),
        cmocka_unit_test(faults_are_named),
    };
    return cmocka_run_group_tests(tests, start_api, NULL);
}
