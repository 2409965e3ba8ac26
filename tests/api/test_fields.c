/* A field does not depend on which others are asked for. */
#include "expect.h"

#include <stdio.h>

static answer_t with_fields(api_route_t route, const char *fields, const char *options,
                            const char *table)
{
    char query[200];
    (void)snprintf(query, sizeof query, "layout=columns&fields=%s&%s", fields, options);
    answer_t answer = exchange((ask_t){route, .query = query, .body = table});
    if (answer.status != 200)
        fail_msg("%s: %s", query, answer.text);
    return answer;
}

static void expect_each_alone(api_route_t route, const char *options, const char *table)
{
    answer_t all = with_fields(route, "all", options, table);
    assert_true(json_object_size(member_at(&all, "columns")) >= 8);
    for (fid_field_t field = 0; field < FID_FIELD_COUNT; field++) {
        const char *name = fid_field_name(field);
        assert_in_range(strlen(name), 1, FID_FIELD_NAME_SIZE - 1);
        json_t *among_all = json_object_get(member_at(&all, "columns"), name);
        if (!among_all)
            continue;
        answer_t alone = with_fields(route, name, options, table);
        if (!json_equal(among_all, json_object_get(member_at(&alone, "columns"), name)))
            fail_msg("%s with %s: %s", name, options, alone.text);
        answer_free(&alone);
    }
    answer_free(&all);
}

static void each_field_alone_equals_its_column_among_all(void **state)
{
    (void)state;
    static const char *const schools = "estimate,se\n28,15\n8,10\n-3,16\n47,11\n-1,9\n";
    static const struct {
        const char *options, *table;
    } cases[] = {
        {"tails=0.25,0.75&threshold=3", NULL},
        {"null_band=1&level=0.8", NULL},
        {"shape=highest-density", NULL},
        {"draws=500&seed=3", NULL},
        {"method=propagated&null_value=2", NULL},
        {"method=limit", NULL},
        {"method=mle", NULL},
        {"method=elfdr", NULL},
        {"method=confidence", NULL},
        {"threshold=1", "estimate,se,df\n2,1,4\n-1,2,9\n7,1,30\n"},
        {"scale=lift&threshold=0.1", "odds_ratio,se\n2,0.2\n0.9,0.3\n1.1,0.1\n"},
        {"level=0.9", "p\n0.001\n0.4\n0.9\n"},
        {"alternative=greater", "p\n0.001\n0.4\n0.9\n"},
    };
    EACH(c, cases)
    {
        expect_each_alone(API_ROUTE_LFDR, c->options, c->table ? c->table : schools);
        expect_each_alone(API_ROUTE_INTERVALS, c->options, c->table ? c->table : schools);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_field_alone_equals_its_column_among_all)};
    return cmocka_run_group_tests(tests, start_api, NULL);
}
