/* A request as a whole: the reply is well formed, fits its blocks and leaks nothing, also when an
 * allocation fails. An input is a line of flags, a line with the query string, and the body. */
#include "fuzz.h"

#include <stdio.h>

enum { FLAGS_SIZE = 16, QUERY_SIZE = 256, QUESTIONS_BEFORE_DEADLINE = 300 };

static ask_t ask_by_flags(const char *flags)
{
    return (ask_t){.route = strchr(flags, 'f')   ? API_ROUTE_FIT
                            : strchr(flags, 'l') ? API_ROUTE_LFDR
                                                 : API_ROUTE_INTERVALS,
                   .accept = strchr(flags, 'c')   ? "text/csv"
                             : strchr(flags, 't') ? "text/tab-separated-values"
                                                  : NULL,
                   .content_type = strchr(flags, 'w') ? "text/csv; charset=windows-1252" : NULL,
                   .content_encoding = strchr(flags, 'g') ? "gzip" : NULL,
                   .max_body = 1 << 16,
                   .max_rows = 500};
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char flags[FLAGS_SIZE] = "", query[QUERY_SIZE] = "";
    text_t rest = {(const char *)data, size};
    for (int i = 0; i < 2; i++) {
        text_t line = rest.length ? text_take(&rest, '\n') : text_of("");
        snprintf(i ? query : flags, i ? sizeof query : sizeof flags, "%.*s", (int)line.length,
                 line.bytes);
    }
    test_host_t host;
    test_host_init(&host, true);
    host.fail_at = strchr(flags, 'm') ? 1 + size % 48 : 0;
    host.cancel_at = QUESTIONS_BEFORE_DEADLINE;
    ask_t ask = ask_by_flags(flags);
    ask.query = query;
    ask.body = rest.length ? rest.bytes : "";
    ask.length = rest.length;
    ask.piece = piece_for(size);
    ask.host = &host;
    answer_t answer = exchange(ask);
    REQUIRE(answer.stopped || answer.status == 200 ||
            (answer.status >= 400 && answer.status < 500));
    REQUIRE(answer.stopped != FID_NO_MEMORY || host.fail_at);
    answer_free(&answer);
    return 0;
}
