/* Tables as people save them. */
#include "expect.h"
#include "reading.h"

static const char clean[] =
    "{\"id\":[\"A\",\"B\",\"C\"],\"estimate\":[2.5,-0.5,null],\"se\":[1,0.25,2]}";

static void every_dialect_gives_the_clean_result(void **state)
{
    (void)state;
    static const char *const tables[] = {
        "id,estimate,se\nA,2.5,1\nB,-0.5,0.25\nC,,2",
        "\uFEFFID, Estimate , Std. Error\r\nA, 2.5 ,1\r\nB,-.5,2.5e-1\r\nC,NA,+2\r\n",
        "id,estimate,se\rA,2.5,1\rB,-0.5,0.25\rC,NaN,2\r",
        "sep=;\nid;estimate;se\nA;2,5;1\nB;\u22120,5;0,25\nC;#NA;2\n",
        "id\testimate\tse\nA\t2.5\t1\nB\t-0.5\t0.25\nC\t.\t2\n",
        "  id   estimate  se\n  A  2.5   1\n  B -0.5 0.25  \n  C  NA 2\n",
        "id;estimate;se\nA;2,5;1\nB;-0,5;2.5e-1\nC;;2\n",
        "id|estimate|se\nA|2.5|1\nB|-0.5|0.25\nC|#N/A|2\n",
        "\"id\",\"estimate\",\"se\"\n\"A\",\"2,5\",\"1\"\n\"B\",\"-0,5\",\"0,25\"\n\"C\",\"\","
        "\"2\"\n",
        "Results of the t test,,\nRows,3,\n,,\n# a "
        "comment\n\nid,estimate,se\nA,2.5,1\n\n,,\nB,-0.5,0.25\n# more, on, that\nC,,2\n\n",
        "\"\",\"estimate\",\"se\"\n\"A\",2.5,1\n\"B\",-0.5,0.25\n\"C\",NA,2\n",
        "\"estimate\" \"se\"\n\"A\" 2.5 1\n\"B\" -0.5 0.25\n\"C\" NA 2\n",
        "estimate\tse\nA\t2.5\t1\nB\t-0.5\t0.25\nC\tNA\t2\n",
        "id,estimate,se\nA,2.5,1,\nB,-0.5,0.25,\nC,,2,\n",
        "id,estimate,se,,\nA,2.5,1\nB,-0.5,0.25,,\nC,,2,\n",
        "## made by a tool\n#ID\tBETA\tSE\nA\t2.5\t1\nB\t-0.5\t0.25\nC\tNA\t2\n",
        "note,id,estimate,se\n\"two\nlines, \"\"quoted\"\"\",A,2.5,1\n5\" "
        "disk,B,-0.5,0.25\n#3,C,,2\n",
        "id,estimate,se,z,z,p,count,group\nA,2.5,1,x,1,<0.05,9,a\nB,-0.5,0.25,1,1,n.s.,0,b\nC,,2,,"
        ",,,\n",
        "id,estimate,se\nA,2.5,1\n\uFEFFid,estimate,se\nB,-0.5,0.25\nid,estimate,se\nC,,2\n",
        "estimate\tse\nA\t2.5\t1\nestimate\tse\nB\t-0.5\t0.25\nC\tNA\t2\n",
        "Effect,Summary,Weekly\nid,estimate,se\nA,2.5,1\nB,-0.5,0.25\nC,,2\n",
        "a|p|b\tid\testimate\tse\n1|2|3\tA\t2.5\t1\n1|2|3\tB\t-0.5\t0.25\n1|2|3\tC\t\t2\n",
        "```csv\nestimate,,se\n2.5,A,1\n-0.5,B,0.25\n,C,2\n```\n",
        "estimate,se,\n2.5,1,A\n-0.5,0.25,B\n,2,C\n",
        ",,estimate,se\nStep 1,A,2.5,1\n,B,-0.5,0.25\n,C,,2\n",
        ",who,estimate,se\n0,A,2.5,1\n1,B,-0.5,0.25\n2,C,,2\n",
        "chr,kind,who,estimate,se\n1,x,A,2.5,1\n1,x,B,-0.5,0.25\n2,x,C,,2\n",
        "{\"id\":\"A\",\"estimate\":2.5,\"se\":1}\r\n\n{\"se\":0.25,\"id\":\"B\",\"estimate\":-0.5}"
        "\n"
        "{\"id\":\"C\",\"se\":2}",
    };
    EACH(table, tables)
    expect_same_rows(asking(NULL, *table), asking(NULL, clean));
}

static void one_column_needs_no_separator(void **state)
{
    (void)state;
    static const char *const tables[] = {"z\n1.5\n#N/A\n-2\n", "z score\n1,5\n\"\"\n-2\n",
                                         "# z\n1.5\nnan\n-2"};
    EACH(table, tables)
    expect_same_rows(asking(NULL, *table), asking(NULL, "{\"z\":[1.5,null,-2]}"));
}

static void a_row_of_empty_cells_keeps_its_place_where_rows_have_no_names(void **state)
{
    (void)state;
    expect_same_rows(
        asking(NULL, "estimate,se\n,\n1,1\n\n,\n5,1\n,\n"),
        asking(NULL, "{\"estimate\":[null,1,null,5,null],\"se\":[null,1,null,1,null]}"));
}

static void a_row_with_the_name_of_a_column_is_not_the_header(void **state)
{
    (void)state;
    static const char table[] =
        "Place\tGain\tNoise\nAL\t3.1\t0.7\nOR\t0.3\t1.2\nP\t-1\t1\nSE\t2\t1\n";
    answer_t answer = exchange(asking(NULL, table));
    expect_member(&answer, "headers", "['Place','Gain','Noise']");
    answer_free(&answer);
    answer = accepted(asking("estimate_column=Gain&se_column=Noise", table));
    expect_member(&answer, "rows/1/id", "'OR'");
    answer_free(&answer);
}

static void quotes_are_read_as_the_standard_has_them(void **state)
{
    (void)state;
    answer_t answer =
        accepted(asking("layout=columns", "id,z\n\"\"\"a\"\"\",1\n \"b,\nc\" ,\"2\"\n\"\",3\n"));
    expect_member(&answer, "columns/id", "['\\u0022a\\u0022','b,\\nc','']");
    answer_free(&answer);
}

static void a_binary_file_is_not_a_table(void **state)
{
    (void)state;
    static const char png[] = "\x89PNG\r\n\x1A\n\0\0\0\rIHDR";
    expect_problem((ask_t){API_ROUTE_LFDR, .body = png, .length = sizeof png - 1}, 415,
                   "unsupported_media_type", "not a text table", NULL);
}

static void faults_are_named_with_their_place(void **state)
{
    (void)state;
    static const refusal_t cases[] = {
        {NULL, "Title\nid,z\nA,1\n\n\"B\nb\",2\nC,high\n", 422, "invalid_value", "\"high\"", "7:2"},
        {NULL, "id,z\nA,high\nB,1\n", 422, "invalid_value", "\"high\"", "2:2"},
        {NULL, "z\n1\n#DIV/0!\n", 422, "invalid_value", "#DIV/0!", "3:1"},
        {NULL, "estimate,se\n1,1\n# note\n2,-1\n", 422, "invalid_value", "line 4", "4:2"},
        {NULL, "yi,vi\n1,1\n2,-1\n", 422, "invalid_value", "negative", "3:2"},
        {NULL, "id,z\nA,1\nB\n", 400, "invalid_table", "1 cell,", "3:0"},
        {NULL, "id,z\nA,1,5\nB,2,5\n", 400, "invalid_table", "decimal commas", "2:0"},
        {NULL, "id,z\nA,1\n\"B,2\nC,3\n", 400, "invalid_table", "never closed", "3:0"},
        {NULL, "id,z\nA,1\n\"B\"b,2\n\"C\",3\n", 400, "invalid_table", "out of place", "3:0"},
        {NULL, "estimate\tse\n1,234\t12\n", 422, "invalid_value", "thousands", "2:1"},
        {NULL, "estimate;se\n1,5;1\n1.234;1\n", 422, "invalid_value", "thousands", "3:1"},
        {NULL, "id,z\nCaf\xE9,1\n", 422, "invalid_value", "charset=", "2:1"},
        {NULL, "Arm,z\nA,1\nB,2\nTOTAL:,3\n", 422, "invalid_value", "add up", "4:1"},
        {NULL, "id,estimate,sea,1,1b,2,1", 422, "no_rows", "--data-binary", NULL},
        {NULL, "id,z\n", 422, "no_rows", "no rows", NULL},
        {NULL, "1.5,2\n3,4\n", 422, "missing_column", "header", "1:0"},
        {NULL, " \n", 400, "empty_body", "empty", NULL},
        {NULL, "PK\x03\x04....", 415, "unsupported_media_type", "CSV", NULL},
        {NULL, "%PDF-1.7\n1 0 obj\n", 415, "unsupported_media_type", "not a text table", NULL},
        {NULL, "\x1F\x8B\x08....", 400, "invalid_encoding", "gzip", NULL},
        {NULL,
         "Test,z\nA,1\n\xA3"
         "5 off,2\n",
         422, "invalid_value", "windows-1252", "3:1"},
        {NULL,
         "Offer,z\n\xA3"
         "5 off,2\n",
         422, "invalid_value", "windows-1252", "2:1"},
        {NULL, "id,z\nA,1\nz,id\n2,B\n", 422, "invalid_value", "\"id\"", "3:2"},
        {NULL, "{\"z\":1}\n\n{\"z\":\"x\"}\n", 422, "invalid_value", "line 3", "3:0"},
        {NULL, "{\"z\":1}\n{\"z\":2\n{\"z\":3}\n", 400, "invalid_json", "line 3", "3:1"},
        {NULL, "{\"z\":1}\n{\"z\":2}\n[3]\n", 422, "invalid_value", "records", "3:0"},
    };
    expect_refusals(cases, COUNT_OF(cases));
}

static void a_declared_charset_is_converted(void **state)
{
    (void)state;
    ask_t utf8 = asking(NULL, "id,z\nCaf\u00E9,1\n"), ask = asking(NULL, "id,z\nCaf\xE9,1\n");
    ask.content_type = "text/csv; Charset=\"windows-1252\"";
    expect_same_rows(ask, utf8);
    ask.content_type = "text/csv; charset=klingon";
    expect_problem(ask, 415, "unsupported_media_type", "klingon", NULL);
    ask.content_type = "text/csv; charset=us-ascii";
    expect_problem(ask, 400, "invalid_encoding", "charset", NULL);
    ask.body = "{\"id\":[\"Caf\u00E9\"],\"z\":[1]}";
    ask.content_type = "application/json; charset=iso-8859-1";
    expect_same_rows(ask, utf8);
    ask.body = "\uFEFFid,z\nCaf\u00E9,1\n";
    expect_same_rows(ask, utf8);

    static const char utf16[] = "\xFF\xFEz\0\n\0\x12\x22"
                                "2\0";
    ask = (ask_t){.route = API_ROUTE_INTERVALS, .body = utf16, .length = sizeof utf16 - 1};
    expect_same_rows(ask, asking(NULL, "z\n-2"));
}

static void gzip_may_have_many_members(void **state)
{
    (void)state;
    size_t first, second;
    char *head = gzipped("id,estimate,se\nA,2.5,1\nB,-0.", &first),
         *tail = gzipped("5,0.25\nC,,2\n", &second);
    char both[256] = "";
    memcpy(both, head, first);
    memcpy(both + first, tail, second);
    ask_t ask = {API_ROUTE_INTERVALS, .body = both, .length = first + second,
                 .content_encoding = "gzip"};
    expect_same_rows(ask, asking(NULL, clean));
    ask.content_encoding = NULL;
    expect_same_rows(ask, asking(NULL, clean));
    ask.length--;
    expect_problem(ask, 400, "invalid_encoding", "cut short", NULL);
    both[first - 6] ^= 1;
    expect_problem(ask, 400, "invalid_encoding", "data check", NULL);
    ask.content_encoding = "br";
    expect_problem(ask, 415, "unsupported_media_type", "gzip", NULL);
    free(head);
    free(tail);
}

static void a_long_table_reads_the_same_in_pieces(void **state)
{
    (void)state;
    static const char *const rows[] = {"g%d,%.17g\n", "\"g%d\nx,1\ny\",%.17g\r\n",
                                       "g%d,%.17g\n\n# note\n"};
    EACH(row, rows)
    {
        char *table = repeated("id,z\n", *row, "", 60000, "last,word\n");
        require_same_in_pieces(text_of(table), 300007);
        free(table);
    }
    char *table = repeated("id,z\n", rows[2], "", 60000, "last,word\n");
    expect_problem(asking(NULL, table), 422, "invalid_value", "word", "180002:2");
    free(table);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_dialect_gives_the_clean_result),
        cmocka_unit_test(one_column_needs_no_separator),
        cmocka_unit_test(a_row_of_empty_cells_keeps_its_place_where_rows_have_no_names),
        cmocka_unit_test(a_row_with_the_name_of_a_column_is_not_the_header),
        cmocka_unit_test(quotes_are_read_as_the_standard_has_them),
        cmocka_unit_test(a_binary_file_is_not_a_table),

        cmocka_unit_test(faults_are_named_with_their_place),
        cmocka_unit_test(a_declared_charset_is_converted),
        cmocka_unit_test(gzip_may_have_many_members),
        cmocka_unit_test(a_long_table_reads_the_same_in_pieces),
    };
    return cmocka_run_group_tests(tests, start_api, NULL);
}
