#include "json/value.h"

#include "base/bounds.h"
#include "json/tree.h"

// NOLINTBEGIN(misc-no-recursion): no tree is deeper than MAX_NESTING

static void write_items(const fid_value_t *item, const char *lead, writer_t *out)
{
    for (; item; item = item->next, lead = ",") {
        put(out, lead);
        if (item->name) {
            put_string(out, text_of(item->name));
            put_char(out, ':');
        }
        value_write(item, out);
    }
}

void value_write(const fid_value_t *value, writer_t *out)
{
    switch (value->kind) {
    case FID_VALUE_NULL:
        put(out, "null");
        break;
    case FID_VALUE_BOOLEAN:
        put(out, value->number != 0 ? "true" : "false");
        break;
    case FID_VALUE_NUMBER:
        put_number(out, value->number);
        break;
    case FID_VALUE_STRING:
        put_string(out, text_of(value->string));
        break;
    case FID_VALUE_NUMBERS:
        put_numbers(out, value->numbers);
        break;
    case FID_VALUE_ARRAY:
    case FID_VALUE_OBJECT:
        put_char(out, value->kind == FID_VALUE_ARRAY ? '[' : '{');
        write_items(value->first, "", out);
        put_char(out, value->kind == FID_VALUE_ARRAY ? ']' : '}');
    }
}

void value_write_members(const fid_value_t *object, writer_t *out)
{
    write_items(object->first, ",", out);
}

/* ---- Reading ----
 *
 * A stored fit is nearly all numbers, so they are lifted out of the text first: each number, list
 * of numbers and null leaves a null in its place. Jansson judges what is left, and each null in its
 * tree then takes the next of the lifted values. A call with a fit of 55 KB takes a quarter of the
 * time so. */

typedef struct {
    scope_t *scope;
    fid_arena_t *arena;
    buffer_t rest; /* the text without them */
    fid_value_t *first, **end;
    size_t count;
} lifted_t;

static bool scan_list(scanner_t *scanner)
{
    scanner->numbers.length = 0;
    double number;
    do {
        const char *stop =
            scan_blanks(scanner) ? scan_number(scanner->at, scanner->end, &number) : NULL;
        if (!stop || !buffer_append(&scanner->numbers, scanner->scope, &number, sizeof number))
            return false;
        scanner->at = stop;
    } while (scan_mark(scanner, ','));
    return scan_mark(scanner, ']');
}

/* False, with the scanner where it was, if there is nothing to lift there. */
static bool lift_one(scanner_t *scanner, lifted_t *lifted)
{
    const char *first = scanner->at;
    fid_value_t value = {.kind = FID_VALUE_NUMBERS};
    if (scan_number_or_null(scanner, &value.number)) {
        value.kind = isnan(value.number) ? FID_VALUE_NULL : FID_VALUE_NUMBER;
    } else if (scan_mark(scanner, '[') && scan_list(scanner)) {
        value.numbers.count = scanner->numbers.length / sizeof(double);
        value.numbers.values =
            FID_COPY(lifted->arena, double, scanner->numbers.data, value.numbers.count);
    } else {
        scanner->at = first;
        return false;
    }
    *lifted->end = scope_take(lifted->scope, lifted->arena, 1, sizeof value);
    if (!*lifted->end)
        return false;
    **lifted->end = value;
    lifted->end = &(*lifted->end)->next;
    lifted->count++;
    return buffer_append(&lifted->rest, lifted->scope, "null", strlen("null"));
}

/* Passes over one array or object. It fails, without refusing, where Jansson should see the text as
 * it is. */
static step_t lift_all(scanner_t *scanner, lifted_t *lifted)
{
    size_t depth = 0;
    do {
        if (!scan_blanks(scanner))
            return scanner->last ? STEP_FAILED : STEP_NEEDS_MORE;
        const char *first = scanner->at;
        if (lift_one(scanner, lifted))
            continue;
        bool is_word = *first >= 'a' && *first <= 'z' && *first != 'n';
        if (scanner->scope->stopped || !(is_word || (*first && strchr("\"{}[]:,", *first))))
            return STEP_FAILED;
        depth += (*first == '{' || *first == '[') - (size_t)(*first == '}' || *first == ']');
        scanner->at = *first == '"' ? end_of_string(first, scanner->end) : first + 1;
        if (!scanner->at)
            return scanner->last ? STEP_FAILED : STEP_NEEDS_MORE;
        /* A blank stays, so that "tr ue" does not become a word. */
        size_t length =
            (size_t)(scanner->at - first) + (scanner->at < scanner->end && is_blank(*scanner->at));
        if (!buffer_append(&lifted->rest, lifted->scope, first, length))
            return STEP_FAILED;
    } while (depth && lifted->count <= MAX_ITEM_VALUES);
    return depth ? STEP_FAILED : STEP_DONE;
}

static bool holds_only_numbers(const json_t *array)
{
    for (size_t i = 0; i < json_array_size(array); i++)
        if (!json_is_number(json_array_get(array, i)))
            return false;
    return json_is_array(array);
}

static bool read_numbers(const json_t *array, lifted_t *lifted, fid_list_t *list)
{
    double *values =
        scope_take(lifted->scope, lifted->arena, json_array_size(array), sizeof *values);
    *list = (fid_list_t){values, json_array_size(array)};
    for (size_t i = 0; values && i < list->count; i++)
        values[i] = json_number_value(json_array_get(array, i));
    return values != NULL;
}

static fid_value_t *read_tree(const json_t *json, const char *name, lifted_t *lifted);

static bool read_items(const json_t *json, lifted_t *lifted, fid_value_t **end)
{
    void *member = json_object_iter((json_t *)json);
    for (size_t i = 0; member || i < json_array_size(json); i++) {
        *end = member
                   ? read_tree(json_object_iter_value(member), json_object_iter_key(member), lifted)
                   : read_tree(json_array_get(json, i), NULL, lifted);
        if (!*end)
            return false;
        end = &(*end)->next;
        member = json_object_iter_next((json_t *)json, member);
    }
    return true;
}

/* Jansson keeps an object's members in the order of the text. */
static fid_value_t *read_tree(const json_t *json, const char *name, lifted_t *lifted)
{
    if (json_is_null(json) && lifted->first) {
        fid_value_t *value = lifted->first;
        lifted->first = value->next;
        value->next = NULL;
        value->name = name;
        return value;
    }
    fid_value_t *value = scope_take(lifted->scope, lifted->arena, 1, sizeof *value);
    if (!value)
        return NULL;
    *value = (fid_value_t){.name = name, .kind = FID_VALUE_NULL, .first = NULL};
    if (json_is_number(json) || json_is_boolean(json)) {
        value->kind = json_is_number(json) ? FID_VALUE_NUMBER : FID_VALUE_BOOLEAN;
        value->number = json_is_true(json) ? 1 : json_number_value(json);
    } else if (json_is_string(json)) {
        value->kind = FID_VALUE_STRING;
        value->string = json_string_value(json);
    } else if (holds_only_numbers(json)) {
        value->kind = FID_VALUE_NUMBERS;
        return read_numbers(json, lifted, &value->numbers) ? value : NULL;
    } else if (!json_is_null(json)) {
        value->kind = json_is_array(json) ? FID_VALUE_ARRAY : FID_VALUE_OBJECT;
        return read_items(json, lifted, &value->first) ? value : NULL;
    }
    return value;
}

// NOLINTEND(misc-no-recursion)

/* A refusal here is forgotten, since its place would not be one in the body. */
static step_t scan_lifted(scanner_t *scanner, lifted_t *lifted, const json_t **tree)
{
    const char *first = scanner->at;
    step_t step = *first == '{' ? lift_all(scanner, lifted) : STEP_FAILED;
    if (step == STEP_DONE && scanner->at - first <= MAX_ITEM_BYTES) {
        scanner_t rest = scanner_over(scanner->scope, buffer_text(&lifted->rest));
        step = scan_tree(&rest, lifted->arena, tree);
        scanner_free(&rest);
        if (step == STEP_DONE)
            return step;
        scanner->scope->problem = (problem_t){0};
    }
    scanner->at = first;
    lifted->first = NULL;
    return step == STEP_NEEDS_MORE ? step : STEP_FAILED;
}

step_t value_scan(scanner_t *scanner, fid_arena_t *arena, const fid_value_t **value)
{
    const fid_arena_t mark = *arena;
    lifted_t lifted = {.scope = scanner->scope, .arena = arena, .end = &lifted.first};
    const json_t *tree = NULL;
    step_t step = scan_blanks(scanner) ? scan_lifted(scanner, &lifted, &tree) : STEP_FAILED;
    buffer_free(&lifted.rest, scanner->scope);
    if (step != STEP_DONE)
        fid_arena_rewind(arena, &mark);
    if (step == STEP_FAILED && !scanner->scope->stopped)
        step = scan_tree(scanner, arena, &tree);
    if (step != STEP_DONE)
        return step;
    *value = read_tree(tree, NULL, &lifted);
    return *value ? STEP_DONE : STEP_FAILED;
}
