#include "json/tree.h"

#include "base/bounds.h"

#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>

/* Jansson's lexer does not check that its buffer grew, and goes on to fail an assertion. So it
 * never sees a failed allocation: we jump out instead, and all that it held goes with the arena. */
typedef struct {
    scope_t *scope;
    fid_arena_t *arena;
    jmp_buf no_memory;
} parse_t;

static _Thread_local parse_t *current_parse;

static void *jansson_allocate(size_t bytes)
{
    if (!current_parse)
        return malloc(bytes);
    void *block = scope_take(current_parse->scope, current_parse->arena, bytes, 1);
    if (!block)
        longjmp(current_parse->no_memory, 1);
    return block;
}

static void jansson_release(void *block)
{
    if (!current_parse)
        free(block);
}

void tree_adopt_jansson(void)
{
    json_set_alloc_funcs(jansson_allocate, jansson_release);
    json_object_seed(0);
}

/* NULL with `error` set, unless memory ran out. */
static const json_t *parse(scope_t *scope, fid_arena_t *arena, text_t text, json_error_t *error)
{
    parse_t state = {.scope = scope, .arena = arena};
    if (setjmp(state.no_memory)) {
        current_parse = NULL;
        return NULL;
    }
    current_parse = &state;
    const json_t *value =
        json_loadb(text.bytes, text.length,
                   JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL | JSON_REJECT_DUPLICATES, error);
    current_parse = NULL;
    return value;
}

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
    if (parse(scanner->scope, &scanner->scratch, (text_t){sample, (size_t)length}, &error) ||
        (rest.length && !rest.bytes[0]))
        (void)snprintf(error.text, sizeof error.text, "unexpected NUL byte");
    return refuse_syntax(scanner, &error);
}

/* These find where a value ends, if it is valid; NULL if the text ends first. */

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

step_t scan_tree(scanner_t *scanner, fid_arena_t *arena, const json_t **tree)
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
    *tree = parse(scanner->scope, arena, text, &error);
    scanner->at += *tree ? text.length : (size_t)(error.position > 0 ? error.position - 1 : 0);
    return *tree ? STEP_DONE : refuse_syntax(scanner, &error);
}
