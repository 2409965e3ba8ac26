/* JSON values as Jansson's trees, and syntax errors in its words. */
#include "json/scan.h"

#include "base/bounds.h"

#include <math.h>
#include <stdio.h>

static step_t refuse_syntax(scanner_t *scanner, const json_error_t *error)
{
    if (scanner->scope->stopped)
        return STEP_FAILED;
    refuse(scanner->scope, 400, "invalid_json", "The body is not valid JSON: %s.", error->text);
    if (strstr(error->text, "'NaN'") || strstr(error->text, "'Infinity'"))
        refusal_add(scanner->scope, " Write null for a missing or infinite value.");
    return STEP_FAILED;
}

step_t scan_refuse(scanner_t *scanner, const char *context)
{
    if (scanner->at == scanner->end && !scanner->last)
        return STEP_NEEDS_MORE;
    char sample[2 * SHOWN_BYTES];
    text_t rest = text_between(scanner->at, scanner->end);
    int length = snprintf(sample, sizeof sample, "%s%.*s", context, SHOWN(rest));
    json_error_t error;
    if (arena_parse(&scanner->scratch, (text_t){sample, (size_t)length}, &error) ||
        (rest.length && !rest.bytes[0]))
        (void)snprintf(error.text, sizeof error.text, "unexpected NUL byte");
    return refuse_syntax(scanner, &error);
}

/* These find where a value ends, if it is valid; NULL if the text ends first. */

static const char *end_of_string(const char *at, const char *end)
{
    for (at++; at < end; at++) {
        if (*at == '"')
            return at + 1;
        if (*at == '\\' && ++at == end)
            break;
    }
    return NULL;
}

static const char *end_of_word(const char *at, const char *end)
{
    for (at++; at < end; at++)
        if (ends_word(*at))
            return at;
    return NULL;
}

static const char *end_of_container(scanner_t *scanner)
{
    size_t depth = 0, containers = 0, values = 1;
    for (const char *at = scanner->at; at && at < scanner->end;) {
        char c = *at;
        at = c == '"' ? end_of_string(at, scanner->end) : at + 1;
        values += c == ',';
        if ((c == ']' || c == '}') && --depth == 0)
            return at;
        if (((c == '[' || c == '{') &&
             (++depth > MAX_NESTING || ++containers > MAX_ITEM_CONTAINERS)) ||
            values > MAX_ITEM_VALUES) {
            refuse(
                scanner->scope, 422, "limit_exceeded",
                "A value in the body is past a limit: nesting %d deep, %d arrays and objects, or "
                "%d items. Send columns as top-level arrays, or flat records under `rows`.",
                MAX_NESTING, MAX_ITEM_CONTAINERS, MAX_ITEM_VALUES);
            break;
        }
    }
    return NULL;
}

/* These build the tree of a value whose tokens are all usual, several times faster than Jansson
 * parses it, which matters for a stored fit. NULL leaves the value to Jansson. The depth is known
 * to be within MAX_NESTING. */
// NOLINTBEGIN(misc-no-recursion)
static json_t *build_value(scanner_t *scanner);

static json_t *build_array(scanner_t *scanner)
{
    json_t *array = json_array();
    if (scan_mark(scanner, ']'))
        return array;
    do {
        if (json_array_append_new(array, build_value(scanner)) != 0)
            return NULL;
    } while (scan_mark(scanner, ','));
    return scan_mark(scanner, ']') ? array : NULL;
}

static json_t *build_object(scanner_t *scanner)
{
    json_t *object = json_object();
    do {
        text_t key;
        if (!scan_blanks(scanner) || *scanner->at != '"' || !scan_simple_string(scanner, &key) ||
            !scan_mark(scanner, ':') || json_object_getn(object, key.bytes, key.length) ||
            json_object_setn_new_nocheck(object, key.bytes, key.length, build_value(scanner)) != 0)
            return NULL;
    } while (scan_mark(scanner, ','));
    return scan_mark(scanner, '}') ? object : NULL;
}

static json_t *build_value(scanner_t *scanner)
{
    text_t text;
    double number;
    if (!scan_blanks(scanner))
        return NULL;
    if (scan_number_or_null(scanner, &number))
        return isnan(number) ? json_null() : json_real(number);
    if (*scanner->at == '"')
        return scan_simple_string(scanner, &text) ? json_stringn_nocheck(text.bytes, text.length)
                                                  : NULL;
    if (scan_mark(scanner, '['))
        return build_array(scanner);
    return scan_mark(scanner, '{') ? build_object(scanner) : NULL;
}
// NOLINTEND(misc-no-recursion)

static const json_t *build(void *scanner)
{
    return build_value(scanner);
}

step_t scan_tree(scanner_t *scanner, arena_t *arena, const json_t **tree)
{
    if (!scan_blanks(scanner))
        return scan_refuse(scanner, "");
    char c = *scanner->at;
    const char *stop = c == '"'               ? end_of_string(scanner->at, scanner->end)
                       : c == '[' || c == '{' ? end_of_container(scanner)
                                              : end_of_word(scanner->at, scanner->end);
    if (scope_has_failed(scanner->scope))
        return STEP_FAILED;
    if (!stop && !scanner->last)
        return STEP_NEEDS_MORE;
    text_t text = text_between(scanner->at, stop ? stop : scanner->end);
    if (text.length > MAX_ITEM_BYTES) {
        refuse_long_item(scanner->scope);
        return STEP_FAILED;
    }
    const char *nul = memchr(text.bytes, '\0', text.length);
    if (nul) { /* Jansson would pass over one that follows a number */
        scanner->at = nul;
        return scan_refuse(scanner, "");
    }
    json_error_t error = {0};
    scanner_t within = {.at = text.bytes, .end = text_end(text)};
    *tree = c == '[' || c == '{' ? arena_make(arena, build, &within) : NULL;
    if (!*tree && !scanner->scope->stopped)
        *tree = arena_parse(arena, text, &error);
    scanner->at += *tree ? text.length : (size_t)(error.position > 0 ? error.position - 1 : 0);
    return *tree ? STEP_DONE : refuse_syntax(scanner, &error);
}
