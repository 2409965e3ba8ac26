#include "expect.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_errno.h>
#include <math.h>
#include <zlib.h>

int start_api(void **state)
{
    (void)state;
    gsl_set_error_handler_off();
    api_init();
    return 0;
}

ask_t asking(const char *query, const char *body)
{
    return (ask_t){.route = API_ROUTE_INTERVALS, .query = query, .body = body};
}

answer_t accepted(ask_t ask)
{
    answer_t answer = exchange(ask);
    if (answer.status != 200)
        fail_msg("%.300s\ngave %s", ask.body, answer.text);
    ask.piece = strlen(ask.body) < 4096 ? 1 : 150001;
    answer_t in_pieces = exchange(ask);
    assert_true(strcmp(in_pieces.text, answer.text) == 0);
    answer_free(&in_pieces);
    return answer;
}

json_t *member_at(const answer_t *answer, const char *path)
{
    json_t *value = answer->json;
    for (text_t rest = text_of(path); rest.bytes;) {
        text_t step = text_take(&rest, '/');
        value = json_is_array(value) ? json_array_get(value, strtoul(step.bytes, NULL, 10))
                                     : json_object_getn(value, step.bytes, step.length);
    }
    return value;
}

void expect_member(const answer_t *answer, const char *path, const char *expected)
{
    char *text = strdup(expected);
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    json_t *value = json_loads(text, JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL, NULL);
    if (!json_equal(member_at(answer, path), value))
        fail_msg("%s is not %s in %.900s", path, text, answer->text);
    json_decref(value);
    free(text);
}

static bool is_same_row(json_t *row, json_t *clean)
{
    const char *key;
    json_t *value;
    bool same = json_object_size(row) == json_object_size(clean);
    json_object_foreach(clean, key, value)
    {
        json_t *other = json_object_get(row, key);
        same &= json_is_number(value) && json_is_number(other)
                    ? fabs(json_number_value(value) - json_number_value(other)) < 1e-9
                    : json_equal(value, other);
    }
    return same;
}

void expect_same_rows(ask_t ask, ask_t clean)
{
    answer_t answer = accepted(ask), expected = accepted(clean);
    json_t *rows = member_at(&answer, "rows"), *clean_rows = member_at(&expected, "rows");
    bool same = json_array_size(rows) == json_array_size(clean_rows) && json_array_size(rows) > 0;
    for (size_t i = 0; same && i < json_array_size(rows); i++)
        same = is_same_row(json_array_get(rows, i), json_array_get(clean_rows, i));
    if (!same)
        fail_msg("%.300s\ngave %.900s\nand not %.900s", ask.body, answer.text, expected.text);
    answer_free(&answer);
    answer_free(&expected);
}

void expect_problem(ask_t ask, unsigned status, const char *code, const char *in_detail,
                    const char *place)
{
    answer_t answer = exchange(ask);
    char position[64];
    snprintf(position, sizeof position, "%g:%g", json_number_value(member_at(&answer, "line")),
             json_number_value(member_at(&answer, "column")));
    const char *pointer = json_string_value(member_at(&answer, "pointer"));
    if (answer.status != status ||
        strcmp(json_string_value(member_at(&answer, "code")), code) != 0 ||
        !strstr(json_string_value(member_at(&answer, "detail")), in_detail) ||
        (place && strcmp(place, pointer ? pointer : position) != 0))
        fail_msg("%.300s\ngave %.900s", ask.body, answer.text);
    answer_free(&answer);
}

void expect_refusals(const refusal_t *refusals, size_t count)
{
    for (const refusal_t *r = refusals; r < refusals + count; r++)
        expect_problem(asking(r->query, r->body), r->status, r->code, r->in_detail, r->place);
}

char *repeated(const char *head, const char *format, const char *between, int count,
               const char *tail)
{
    char *text;
    size_t length;
    FILE *stream = open_memstream(&text, &length);
    fputs(head, stream);
    for (int i = 0; i < count; i++) {
        double z = gsl_cdf_ugaussian_Pinv(fmod((i + 1) * M_SQRT2, 1)) + (i % 10 ? 0 : 3);
        fputs(i ? between : "", stream);
        fprintf(stream, format, i, z);
    }
    fputs(tail, stream);
    fclose(stream);
    return text;
}

char *gzipped(const char *text, size_t *length)
{
    z_stream stream = {.next_in = (Bytef *)text, .avail_in = (uInt)strlen(text)};
    assert_int_equal(deflateInit2(&stream, 1, Z_DEFLATED, MAX_WBITS + 16, 8, Z_DEFAULT_STRATEGY),
                     Z_OK);
    stream.avail_out = (uInt)deflateBound(&stream, stream.avail_in);
    char *bytes = malloc(stream.avail_out);
    stream.next_out = (Bytef *)bytes;
    assert_int_equal(deflate(&stream, Z_FINISH), Z_STREAM_END);
    *length = stream.total_out;
    deflateEnd(&stream);
    return bytes;
}
