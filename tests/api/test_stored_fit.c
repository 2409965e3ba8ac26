/* The stored fit's way out and back in. */
#include "expect.h"
#include "json/value.h"

static answer_t fitted(void)
{
    char *table = repeated("n,z\n", "%d,%.17g\n", "", 60, "");
    answer_t answer = exchange((ask_t){API_ROUTE_FIT, .body = table});
    assert_int_equal(answer.status, 200);
    free(table);
    return answer;
}

static void what_is_read_writes_the_same_bytes(void **state)
{
    (void)state;
    answer_t answer = fitted();
    text_t text = text_after(text_of(strstr(answer.text, "\"fit\":")), strlen("\"fit\":"));
    text.length = (size_t)(strstr(text.bytes, ",\"warnings\":") - text.bytes);
    scope_t scope;
    scope_init(&scope, NULL);
    fid_arena_t arena = {0};
    scanner_t scanner = scanner_over(&scope, text);
    const fid_value_t *fit;
    assert_int_equal(value_scan(&scanner, &arena, &fit), STEP_DONE);
    writer_t measure = {0};
    value_write(fit, &measure);
    writer_t out = {.bytes = fid_arena_take(&arena, measure.length, 1)};
    value_write(fit, &out);
    assert_true(text_equals((text_t){out.bytes, out.length}, text));
    scanner_free(&scanner);
    fid_arena_free(&arena);
    answer_free(&answer);
}

typedef struct {
    const char *parent, *key, *value, *pointer;
} damage_t;

/* It frees the answer, which holds the fit. */
static void expect_refused(answer_t answer, const damage_t *damage)
{
    json_t *parent = member_at(&answer, damage->parent);
    assert_non_null(parent);
    if (damage->value)
        json_object_set_new(parent, damage->key, json_loads(damage->value, JSON_DECODE_ANY, NULL));
    else
        json_object_del(parent, damage->key);
    json_t *request = json_pack("{s:[i],s:O}", "z", 1, "fit", member_at(&answer, "fit"));
    char *body = json_dumps(request, 0);
    expect_problem(asking(NULL, body), 422, "invalid_fit", "fit", damage->pointer);
    free(body);
    json_decref(request);
    answer_free(&answer);
}

static void damage_to_version_1_is_refused_at_its_member(void **state)
{
    (void)state;
    static const damage_t cases[] = {
        {"fit", "q_floor", "1", "/fit"},
        {"fit/nodes/1", "logit_pi0", "\"large\"", "/fit/nodes"},
        {"fit", "mle", "{\"logit_pi0\":0,\"root\":0,\"slope\":1,\"at\":[100],\"weights\":[1]}",
         "/fit/mle"},
        {"fit", "mle",
         "{\"logit_pi0\":0,\"root\":0,\"slope\":1,\"at\":[1,1],\"weights\":[0.5,0.5]}", "/fit/mle"},
        {"fit", "mle", "{\"logit_pi0\":0,\"root\":0,\"slope\":1,\"at\":[1],\"weights\":[7]}",
         "/fit"},
    };
    EACH(c, cases)
    expect_refused((answer_t){.json = json_load_file("tests/contract/fit-version-1.json", 0, NULL)},
                   c);
}

static void damage_is_refused_at_its_member(void **state)
{
    (void)state;
    static const damage_t cases[] = {
        {"fit", "version", "3", "/fit/version"},
        {"fit", "version", NULL, "/fit"},
        {"fit", "surplus", "1", "/fit"},
        {"fit", "family", "\"gamma\"", "/fit/family"},
        {"fit", "n", "null", "/fit/n"},
        {"fit", "nodes", NULL, "/fit/nodes"},
        {"fit", "nodes", "[]", "/fit/nodes"},
        {"fit", "limit_level", "2", "/fit"},
        {"fit/nodes", "logit_pi0", "\"large\"", "/fit/nodes"},
        {"fit/mle", "sizes", "[100]", "/fit/mle"},
        {"fit/q_by_lfdr", "x", "[]", "/fit/q_by_lfdr"},
        {"fit/prior", "weights", NULL, "/fit/prior"},
    };
    EACH(c, cases)
    expect_refused(fitted(), c);
    expect_problem(asking("fit=", "z\n1"), 422, "invalid_fit", "not valid JSON", NULL);
    expect_problem(asking("fit={", "z\n1"), 422, "invalid_fit", "not valid JSON", NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_read_writes_the_same_bytes),
        cmocka_unit_test(damage_to_version_1_is_refused_at_its_member),
        cmocka_unit_test(damage_is_refused_at_its_member),
    };
    return cmocka_run_group_tests(tests, start_api, NULL);
}
