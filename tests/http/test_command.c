/* `fiducia intervals FILE`, held against the route of the same name. */
#include "client.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define TABLE "id,estimate,se\nA,28,15\nB,8,10\nC,NA,16\nD,7,11\n"

static void assert_same_as_route(const run_t *run, const char *path, const char *body,
                                 const char *accept)
{
    const reply_t *reply = FETCH(.path = path, .body = body, .headers = LIST(accept));
    assert_int_equal(reply->status, 200);
    assert_int_equal(run->status, 0);
    assert_true(strcmp(run->output, reply->body) == 0);
}

static void each_command_writes_what_its_route_does(void **state)
{
    server_start(NULL);
    assert_same_as_route(RUN(TABLE, "intervals", "/dev/stdin", "level=0.9"),
                         "/v1/intervals?level=0.9", TABLE, "Accept: text/csv");
    assert_same_as_route(RUN(TABLE, "fit", "-"), "/v1/fit", TABLE, "Accept: application/json");
    assert_same_as_route(RUN(TABLE, "lfdr", "--format", "tsv", "--", "-"), "/v1/lfdr", TABLE,
                         "Accept: text/tab-separated-values");
    const char *many = z_body(100000);
    assert_same_as_route(RUN(many, "lfdr", "-", "--threads=3"), "/v1/lfdr", many,
                         "Accept: text/csv");
}

static void warnings_go_to_standard_error(void **state)
{
    for (const char *const *command = LIST("intervals", "fit"); *command; command++) {
        const run_t *run = RUN(TABLE, *command, "-");
        assert_int_equal(run->status, 0);
        assert_contains(run->errors, "fiducia: warning: ");
        assert_contains(run->errors, "(rows_skipped");
    }
    assert_string_equal(RUN(z_body(6000), "lfdr", "-")->errors, "");
}

static void assert_failure(const run_t *run, int status, const char *words)
{
    assert_contains(run->errors, words);
    assert_int_equal(run->status, status);
    assert_string_equal(run->output, "");
}

static void an_error_names_its_cause_and_writes_no_results(void **state)
{
    assert_failure(RUN("p\n0.2\n1.5\n", "lfdr", "-"), 1, "(invalid_value, line 3");
    assert_failure(RUN("fruit,price\napple,3\n", "lfdr", "-"), 1, "price");
    assert_failure(RUN(TABLE, "lfdr", "-", "levle=0.9"), 1, "level");
    assert_failure(RUN("", "lfdr", "-"), 1, "empty");
    assert_failure(RUN("", "lfdr", "none.csv"), 1, "none.csv: No such file");
    assert_failure(RUN("", "lfdr", "/"), 1, "Is a directory");
    assert_null(strchr(RUN(TABLE, "lfdr", "-", "\x1b[2J=1")->errors, '\x1b'));
}

static void bad_usage_exits_with_2(void **state)
{
    assert_failure(RUN(TABLE, "lfdr"), 2, "needs a file");
    assert_failure(RUN(TABLE, "lfdr", "-", "second.csv"), 2, "second.csv");
    assert_failure(RUN(TABLE, "lfdr", "-", "--level", "0.9"), 2, "--level");
    assert_failure(RUN(TABLE, "lfdr", "-", "-xy"), 2, "-xy");
    assert_failure(RUN(TABLE, "lfdr", "-", "--format"), 2, "--format");
    assert_failure(RUN(TABLE, "lfdr", "-", "--format=xml"), 2, "xml");
    assert_failure(RUN(TABLE, "lfdr", "-", "--threads=0"), 2, "--threads");
    assert_failure(RUN(TABLE, "lfdr", "-", "--fit", "none.json"), 2, "none.json");
    assert_failure(RUN(TABLE, "interval", "-"), 2, "interval");
    assert_contains(RUN("", "fit", "--help")->output, "NAME=VALUE");
}

/* Scores the first line of a table against the fit of all of it. */
static void assert_saved_fit_is_used(const char *table, const char *option)
{
    char path[] = "/tmp/fiducia-fit-XXXXXX";
    int file = mkstemp(path);
    dprintf(file, "%s", RUN(table, "fit", "-", option)->output);
    close(file);
    char *among_all = strdup(RUN(table, "lfdr", "-", "fields=lfdr", option)->output);
    char *first_line = strndup(table, (size_t)(strchr(strchr(table, '\n') + 1, '\n') - table));
    const run_t *run = RUN(first_line, "lfdr", "-", "fields=lfdr", option, "--fit", path);
    unlink(path);
    assert_int_equal(run->status, 0);
    size_t cell = (size_t)(strrchr(run->output, ',') + 1 - run->output);
    assert_float_equal(strtod(run->output + cell, NULL), strtod(among_all + cell, NULL), 1e-3);
    assert_true(strtod(among_all + cell, NULL) > 0);
    free(first_line);
    free(among_all);
}

static void a_saved_fit_scores_other_rows(void **state)
{
    static char table[1 << 16];
    char *end = stpcpy(table, "id,z,set,dose\n");
    for (int row = 0; row < 600; row++)
        end += sprintf(end, "r%d,%.3f,%c,0.%d\n", row, 2 * cos(row) + 3 * (row % 7 == 1),
                       'a' + row % 2, 1 + row % 3);
    assert_saved_fit_is_used(table, "fdr=0.1");
    assert_saved_fit_is_used(table, "group_column=set");
    assert_saved_fit_is_used(table, "group_column=dose");
}

static void a_charset_can_be_named(void **state)
{
    assert_failure(RUN("id,z\nZ\xfcrich,1\n", "lfdr", "-"), 1, "--charset");
    assert_contains(RUN("id,z\nZ\xfcrich,1\n", "lfdr", "-", "--charset", "windows-1252")->output,
                    "Zürich");
}

static void a_full_disk_is_an_error(void **state)
{
    assert_failure(run_binary(LIST("lfdr", "-"), TABLE, "/dev/full"), 1, "No space left");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SERVER_TEST(each_command_writes_what_its_route_does),
        cmocka_unit_test(warnings_go_to_standard_error),
        cmocka_unit_test(an_error_names_its_cause_and_writes_no_results),
        cmocka_unit_test(bad_usage_exits_with_2),
        cmocka_unit_test(a_saved_fit_scores_other_rows),
        cmocka_unit_test(a_charset_can_be_named),
        cmocka_unit_test(a_full_disk_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
