/* What the tests of this folder assert about an answer. */
#ifndef TESTS_API_EXPECT_H
#define TESTS_API_EXPECT_H

#include "base/text.h"
#include "exchange.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include <cmocka.h>

#define EACH(item, array)                                                                          \
    for (const __typeof__(*(array)) *item = (array); item < (array) + COUNT_OF(array); item++)

/* A group's setup. */
int start_api(void **state);

/* A request to /v1/intervals. */
ask_t asking(const char *query, const char *body);

/* Requires 200, and the same bytes when the body comes one byte at a time. */
answer_t accepted(ask_t ask);

/* The member at a path such as "rows/0/id", or NULL. */
json_t *member_at(const answer_t *answer, const char *path);

/* `expected` is JSON with ' for ". */
void expect_member(const answer_t *answer, const char *path, const char *expected);

/* Every member of the rows is the same, numbers to 1e-9. */
void expect_same_rows(ask_t ask, ask_t clean);

/* `place` is a pointer, or "line:column", or NULL not to check. */
void expect_problem(ask_t ask, unsigned status, const char *code, const char *in_detail,
                    const char *place);

typedef struct {
    const char *query, *body;
    unsigned status;
    const char *code, *in_detail, *place;
} refusal_t;

void expect_refusals(const refusal_t *refusals, size_t count);

/* head, then `count` items, then tail. Each item is `format` with its index and a statistic, such
 * as "g%d,%.17g\n". The caller frees it. */
char *repeated(const char *head, const char *format, const char *between, int count,
               const char *tail);

/* The caller frees it. */
char *gzipped(const char *text, size_t *length);

#endif
