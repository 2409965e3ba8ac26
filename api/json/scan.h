/* JSON values, one at a time. The usual ones (numbers, null, strings without escapes, vectors of
 * numbers) are read in place. Jansson reads all others, and words every syntax error. */
#ifndef JSON_SCAN_H
#define JSON_SCAN_H

#include "base/arena.h"
#include "number.h"
#include "sheet/column.h"

typedef enum {
    STEP_DONE,
    STEP_NEEDS_MORE, /* the text ends inside the item, and the body goes on */
    STEP_FAILED
} step_t;

/* Unless it is the last, the text ends with a comma or a newline, so that no number or word is cut
 * short. After a syntax error `at` is its place. */
typedef struct {
    scope_t *scope;
    const char *at, *end;
    bool last;
    arena_t scratch; /* holds what a scanned value points to, until the caller resets it */
} scanner_t;

/* False if nothing follows them. */
static inline bool scan_blanks(scanner_t *scanner)
{
    while (scanner->at < scanner->end && is_blank(*scanner->at))
        scanner->at++;
    return scanner->at < scanner->end;
}

static inline bool ends_word(char c)
{
    return c == ',' || c == ']' || c == '}' || is_blank(c);
}

/* The end of the plain JSON number at `at`, or NULL. from_chars alone would also take 01, 1., .5
 * and inf. */
static inline const char *scan_number(const char *at, const char *end, double *number)
{
    const char *first_digit = at + (*at == '-'), *after = first_digit;
    while (after < end && is_digit(*after))
        after++;
    if (after == first_digit || end - after < 1 || (*first_digit == '0' && after > first_digit + 1))
        return NULL;
    if (*after == '.' && (end - after < 2 || !is_digit(after[1])))
        return NULL;
    const char *stop = number_read(at, end, number);
    return stop && stop < end && ends_word(*stop) ? stop : NULL;
}

/* Each takes the usual form of its token, or returns false. The first two start at the token. */
bool scan_simple_string(scanner_t *scanner, text_t *content);
bool scan_number_or_null(scanner_t *scanner, double *number); /* NaN for null */
bool scan_mark(scanner_t *scanner, char mark);

/* Whether the next value is a string, null, or a list of one string. */
bool scan_sees_string(scanner_t scanner);

step_t scan_value(scanner_t *scanner, value_t *value);

/* A key and its colon, up to the start of the value. */
step_t scan_key(scanner_t *scanner, text_t *key);

/* ---- tree.c ---- */

/* Any value, as Jansson's tree in `arena`. */
step_t scan_tree(scanner_t *scanner, arena_t *arena, const json_t **tree);

/* For text that cannot follow `context`, a short JSON prefix that leads to the same state. */
step_t scan_refuse(scanner_t *scanner, const char *context);

#endif
