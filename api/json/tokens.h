/* A place in JSON text, and the tokens that are read where they are. A number takes 21 ns so, and
 * 469 ns and 40 bytes in Jansson's tree. */
#ifndef JSON_TOKENS_H
#define JSON_TOKENS_H

#include "base/buffer.h"
#include "number.h"

#include <math.h>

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
    fid_arena_t scratch; /* holds what a scanned value points to, until the caller frees it */
    buffer_t numbers;    /* those of the last vector or list */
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

/* NaN for null. It starts at the token. */
static inline bool scan_number_or_null(scanner_t *scanner, double *number)
{
    const char *stop = scan_number(scanner->at, scanner->end, number);
    if (!stop && text_opens_with(text_between(scanner->at, scanner->end), "null") &&
        scanner->end - scanner->at > 4 && ends_word(scanner->at[4])) {
        *number = NAN;
        stop = scanner->at + 4;
    }
    if (stop)
        scanner->at = stop;
    return stop != NULL;
}

static inline bool scan_mark(scanner_t *scanner, char mark)
{
    bool found = scan_blanks(scanner) && *scanner->at == mark;
    scanner->at += found;
    return found;
}

/* Past the string that opens at `at`, if it is valid; NULL if the text ends first. */
static inline const char *end_of_string(const char *at, const char *end)
{
    for (at++; at < end; at++) {
        if (*at == '"')
            return at + 1;
        if (*at == '\\' && ++at == end)
            break;
    }
    return NULL;
}

static inline scanner_t scanner_over(scope_t *scope, text_t text)
{
    return (scanner_t){scope, text.bytes, text_end(text), true, {.host = scope->host}, {0}};
}

static inline void scanner_free(scanner_t *scanner)
{
    fid_arena_free(&scanner->scratch);
    buffer_free(&scanner->numbers, scanner->scope);
}

#endif
