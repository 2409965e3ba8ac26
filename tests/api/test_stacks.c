/* Which column names the rows, and tables that stack several tests for each name. */
#include "expect.h"

/* `format` takes the index of an id, and gives all of that id's rows. */
static void expect_choice(const char *head, const char *format, int ids, const char *id,
                          const char *group)
{
    char *body = repeated(head, format, "", ids, "");
    answer_t answer = accepted((ask_t){API_ROUTE_LFDR, .body = body});
    expect_member(&answer, "input/id", id);
    if (group)
        expect_member(&answer, "input/group", group);
    else
        assert_null(member_at(&answer, "groups"));
    answer_free(&answer);
    free(body);
}

static void the_column_that_tells_repeats_apart_is_the_group(void **state)
{
    (void)state;
    static const struct {
        const char *head, *format, *id, *group;
    } cases[] = {
        {"SNP,A1,KIND,NMISS,z\n", "s%1$d,A,ADD,90,%2$g\ns%1$d,A,AGE,91,8\n", "'SNP'", "'KIND'"},
        {"gene,term,z\n", "g%1$d,(Intercept),20\ng%1$d,age,%2$g\n", "'gene'", "'term'"},
        {",outcome,term,z\n", "%1$d,o%1$d,a,20\n-%1$d,o%1$d,b,%2$g\n", "'outcome'", "'term'"},
        {"versus,who,z\n", "a-b,p%1$d,%2$g\na-c,p%1$d,1\n", "'who'", "'versus'"},
        {"gene,cluster,z\n", "g%1$d,0,%2$g\ng%1$d,1,1\n", "'gene'", "'cluster'"},
        {"gene,code,kind,z\n", "g%1$d,a,Age,%2$g\ng%1$d,b,Sex,1\n", "'gene'", "'code'"},
        {"test_name,metric,arm,users,conversions\n",
         "t%1$d,a,control,900,90\nt%1$d,a,new,9%1$03d,99\n"
         "t%1$d,b,control,900,50\nt%1$d,b,new,900,55\n",
         "'test_name'", "'metric'"},
        {"term,z\n", "(Intercept),20.%d\nage,%g\n", "'term'", "'term'"},
        {"",
         "{\"gene\":\"g%1$d\",\"k\":\"a\",\"z\":%2$g}\n{\"gene\":\"g%1$d\",\"k\":\"b\",\"z\":1}\n",
         "'gene'", "'k'"},
    };
    static const int sizes[] = {3, 40, 3000};
    EACH(c, cases)
    EACH(ids, sizes)
    expect_choice(c->head, c->format, *ids, c->id, c->group);
}

static void tests_may_come_one_block_after_another(void **state)
{
    (void)state;
    char *first = repeated("gene,versus,z\n", "g%d,a,%g\n", "", 5000, "");
    expect_choice(first, "g%d,b,%g\n", 5000, "'gene'", "'versus'");
    free(first);
}

static void records_under_rows_may_be_stacked_by_a_number(void **state)
{
    (void)state;
    char *body =
        repeated("{\"rows\":[", "{\"id\":%1$d,\"k\":1,\"z\":%2$g},{\"id\":%1$d,\"k\":2,\"z\":1}",
                 ",", 20, "]}");
    answer_t answer = accepted((ask_t){API_ROUTE_LFDR, .body = body});
    expect_member(&answer, "groups/1/group", "2");
    answer_free(&answer);
    free(body);
}

static void a_stack_gives_what_naming_its_column_gives(void **state)
{
    (void)state;
    char *body = repeated("id,kind,z\n", "g%1$d,a,%2$g\ng%1$d,b,7\n", "", 50, "");
    expect_same_rows(asking(NULL, body), asking("group_column=kind", body));
    answer_t pooled = accepted(asking("group_column=", body));
    assert_null(member_at(&pooled, "groups"));
    answer_free(&pooled);
    free(body);
}

static void other_repeats_are_left_alone(void **state)
{
    (void)state;
    expect_choice("gene,chr,z\n", "g%1$d,X,%2$g\ng%1$d,X,1\nh%1$d,Y,0\n", 40, "'gene'", NULL);
    expect_choice("SNP,A1,z\ns1,T,1\ns2,T,1\n", "s%d,A,%g\n", 200, "'SNP'", NULL);
    expect_choice("SNP,A1,z\n.,T,1\n.,C,1\n.,G,1\n", "s%d,A,%g\n", 3, "'SNP'", NULL);
    expect_choice("gene,size,z\n", "g%1$d,%1$d.1,%2$g\ng%1$d,%1$d.2,1\n", 20, "'gene'", NULL);
}

static void several_such_columns_are_refused_by_name(void **state)
{
    (void)state;
    char *crossed = repeated("gene,chr,tissue,kind,z\n",
                             "g%1$d,X,lung,a,%2$g\ng%1$d,X,lung,b,1\ng%1$d,X,skin,a,0\n"
                             "g%1$d,X,skin,b,0\n",
                             "", 30, "");
    expect_problem(asking(NULL, crossed), 422, "ambiguous_column",
                   "\"tissue\" and \"kind\" together", NULL);
    free(crossed);
    expect_problem(asking(NULL, "id,u,v,z\nA,a,x,1\nA,b,y,2\nB,a,y,0\nB,b,x,1\n"), 422,
                   "ambiguous_column", "\"u\" and \"v\" each", NULL);
}

static void names_are_preferred_to_row_numbers(void **state)
{
    (void)state;
    expect_choice(",side,who,z\n", "%1$d,up,n%1$d,%2$g\n", 3000, "'who'", NULL);
    expect_choice(",side,z\n", "%1$d,up,%2$g\n-%1$d,down,0\n", 30, "''", NULL);
    expect_choice("id,who,z\n", "%1$d,n%1$d,%2$g\n", 30, "'id'", NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_column_that_tells_repeats_apart_is_the_group),
        cmocka_unit_test(tests_may_come_one_block_after_another),
        cmocka_unit_test(records_under_rows_may_be_stacked_by_a_number),
        cmocka_unit_test(a_stack_gives_what_naming_its_column_gives),
        cmocka_unit_test(other_repeats_are_left_alone),
        cmocka_unit_test(several_such_columns_are_refused_by_name),
        cmocka_unit_test(names_are_preferred_to_row_numbers),
    };
    return cmocka_run_group_tests(tests, start_api, NULL);
}
