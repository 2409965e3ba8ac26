/* A table in a multipart form, as `curl -F` and browsers send it. */
#include "client.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define TABLE "name,score\r\n--a,1.5\r\nb,-2\r\nc,0.25\r\n"
#define PART(disposition, content)                                                                 \
    "--edge\r\nContent-Disposition: form-data; " disposition "\r\n\r\n" content "\r\n"
#define FILE_PART(content) PART("name=\"table\"; filename=\"t.csv\"", content)
#define FIELD(name, value) PART("name=\"" name "\"", value)
#define END "--edge--\r\n"
#define FORM_TYPE "Content-Type: multipart/form-data; boundary=edge"

static const reply_t *post_form(const char *path, const char *body)
{
    return FETCH(.path = path, .body = body, .headers = LIST(FORM_TYPE));
}

static void fields_are_options_before_or_after_the_file(void **state)
{
    char *plain = strdup(FETCH(.path = "/v1/lfdr?z_column=score&fields=z", .body = TABLE)->body);
    assert_contains(plain, "0.25");
    const char *const *body =
        LIST(FILE_PART(TABLE) FIELD("z_column", "score") FIELD("fields", "z") END,
             FIELD("z_column", "score") FILE_PART(TABLE) FIELD("fields", "z") END,
             FIELD("z_column", "score") FIELD("fields", "z") FIELD("file", TABLE) END);
    for (; *body; body++)
        assert_string_equal(post_form("/v1/lfdr", *body)->body, plain);
    assert_string_equal(
        post_form("/v1/lfdr?fields=z", FILE_PART(TABLE) FIELD("z_column", "score") END)->body,
        plain);
    free(plain);
}

static void a_form_may_be_cut_anywhere(void **state)
{
    static const char form[] = FIELD("fields", "z") FILE_PART(TABLE) FIELD("z_column", "score") END;
    char *whole = strdup(post_form("/v1/lfdr", form)->body);
    assert_contains(whole, "0.25");
    for (size_t step = 1; step < 8; step++) {
        char text[8 * sizeof form];
        char *end =
            stpcpy(text, "POST /v1/lfdr HTTP/1.1\r\nHost: test\r\nConnection: close\r\n" FORM_TYPE
                         "\r\nTransfer-Encoding: chunked\r\n\r\n");
        for (size_t at = 0; at < strlen(form); at += step)
            end += sprintf(end, "%zx\r\n%.*s\r\n", strnlen(form + at, step), (int)step, form + at);
        stpcpy(end, "0\r\n\r\n");
        assert_string_equal(wire_exchange(text)->body, whole);
    }
    free(whole);
}

static void a_file_of_many_pieces_arrives_whole(void **state)
{
    const char *file = z_body(200000);
    char *plain = strdup(FETCH(.path = "/v1/lfdr?fields=z", .body = file)->body);
    char *form;
    assert_true(asprintf(&form, FILE_PART("%s") FIELD("fields", "z") END, file) > 0);
    assert_int_equal(post_form("/v1/lfdr", form)->status, 200);
    assert_true(strcmp(post_form("/v1/lfdr", form)->body, plain) == 0);
    free(form);
    free(plain);
}

static void the_files_own_charset_is_read(void **state)
{
    const char *form =
        PART("name=\"f\"; filename=\"t\"\r\nContent-Type: text/csv; charset=windows-1252",
             "id,z\nZ\xfcrich,1\n") END;
    assert_contains(post_form("/v1/lfdr", form)->body, "Zürich");
}

static void no_part_is_dropped_in_silence(void **state)
{
    const char *const *body = LIST(
        FILE_PART("z\n1\n") FILE_PART("z\n2\n") END, FIELD("level", "0.9") END,
        FILE_PART("z\n1\n") PART("name=level", "0.9") END, FILE_PART("z\n1\n"), "z\n1\n", "",
        PART("name=\"f\"; filename=\"t\"\r\nContent-Transfer-Encoding: base64", "egoxCg==") END);
    for (; *body; body++)
        assert_problem(post_form("/v1/lfdr", *body), 400, "invalid_form");
    assert_problem(FETCH(.path = "/v1/lfdr", .body = FILE_PART("z\n1\n") END,
                         .headers = LIST("Content-Type: multipart/form-data")),
                   400, "invalid_form");
    assert_contains(post_form("/v1/lfdr", FILE_PART("z\n1\n") FIELD("levle", "") END)->body,
                    "levle");
    assert_contains(
        post_form("/v1/lfdr?level=0.8", FILE_PART("z\n1\n") FIELD("level", "0.9") END)->body,
        "twice");
}

static void the_limits_on_fields_are_exact(void **state)
{
    enum { MOST_BYTES = 256 << 10, MOST_FIELDS = 100 };
    static char form[2 * MOST_BYTES];
    for (int excess = 0; excess < 2; excess++) {
        sprintf(form, FILE_PART("z\n1\n") FIELD("level", "%*s") END, MOST_BYTES - 5 + excess,
                "0.9");
        assert_int_equal(post_form("/v1/lfdr", form)->status, excess ? 422 : 200);
        char *end = form;
        for (int i = 0; i < MOST_FIELDS + excess; i++)
            end = stpcpy(end, FIELD("level", "0.9"));
        stpcpy(end, FILE_PART("z\n1\n") END);
        assert_contains(post_form("/v1/lfdr", form)->body, excess ? "100 fields" : "twice");
    }
}

#define SERVED(test) cmocka_unit_test_setup_teardown(test, server_find, server_stop)

int main(void)
{
    const struct CMUnitTest tests[] = {
        SERVED(fields_are_options_before_or_after_the_file),
        SERVED(a_form_may_be_cut_anywhere),
        SERVED(a_file_of_many_pieces_arrives_whole),
        SERVED(the_files_own_charset_is_read),
        SERVED(no_part_is_dropped_in_silence),
        SERVED(the_limits_on_fields_are_exact),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
