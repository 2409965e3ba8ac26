/* The reader of stored fits: a fit is refused, or gives every row a probability. */
#include "fuzz.h"

#include <stdio.h>

static void score(const char *columns, const uint8_t *fit, size_t size)
{
    char *body;
    int length = asprintf(&body, "{%s,\"fields\":\"all\",\"fit\":%.*s}", columns, (int)size, fit);
    REQUIRE(length > 0);
    answer_t answer = exchange((ask_t){.route = API_ROUTE_LFDR, .body = body});
    REQUIRE(answer.status == 200 || answer.status == 400 || answer.status == 422);
    const json_t *rows = json_object_get(answer.json, "rows");
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i), *mass = json_object_get(row, "null_mass");
        if (mass && !json_object_get(row, "skipped"))
            REQUIRE(json_is_number(mass) && json_number_value(mass) >= 0 &&
                    json_number_value(mass) <= 1);
    }
    answer_free(&answer);
    free(body);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (!size)
        return 0;
    score("\"t\":[-60,-2,0,0.5,3,1e9],\"df\":7", data, size);
    score("\"chisq\":[0,2,40],\"df\":3", data, size);
    return 0;
}
