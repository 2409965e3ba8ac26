#include "value.h"

#include "json/scan.h"

/* Deeper than any stored fit; what lies below is read as null. */
enum { MOST_DEPTH = 8 };

// NOLINTBEGIN(misc-no-recursion): trees are at most MOST_DEPTH deep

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

static bool holds_only_numbers(const json_t *array)
{
    for (size_t i = 0; i < json_array_size(array); i++)
        if (!json_is_number(json_array_get(array, i)))
            return false;
    return json_is_array(array);
}

static bool read_numbers(const json_t *array, arena_t *arena, fid_list_t *list)
{
    double *values = arena_allocate(arena, json_array_size(array) * sizeof *values);
    *list = (fid_list_t){values, json_array_size(array)};
    for (size_t i = 0; values && i < list->count; i++)
        values[i] = json_number_value(json_array_get(array, i));
    return values != NULL;
}

static fid_value_t *read_tree(const json_t *json, const char *name, int depth, arena_t *arena);

static bool read_items(const json_t *json, int depth, arena_t *arena, fid_value_t **end)
{
    void *member = json_object_iter((json_t *)json);
    for (size_t i = 0; member || i < json_array_size(json); i++) {
        *end = member ? read_tree(json_object_iter_value(member), json_object_iter_key(member),
                                  depth, arena)
                      : read_tree(json_array_get(json, i), NULL, depth, arena);
        if (!*end)
            return false;
        end = &(*end)->next;
        member = json_object_iter_next((json_t *)json, member);
    }
    return true;
}

static fid_value_t *read_tree(const json_t *json, const char *name, int depth, arena_t *arena)
{
    fid_value_t *value = arena_allocate(arena, sizeof *value);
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
        return read_numbers(json, arena, &value->numbers) ? value : NULL;
    } else if (!json_is_null(json) && depth < MOST_DEPTH) {
        value->kind = json_is_array(json) ? FID_VALUE_ARRAY : FID_VALUE_OBJECT;
        return read_items(json, depth + 1, arena, &value->first) ? value : NULL;
    }
    return value;
}

// NOLINTEND(misc-no-recursion)

bool value_read(const json_t *json, arena_t *arena, const fid_value_t **value)
{
    *value = read_tree(json, NULL, 0, arena);
    return *value != NULL;
}

bool value_parse(text_t json, arena_t *arena, const fid_value_t **value)
{
    scanner_t scanner = {.scope = arena->scope,
                         .at = json.bytes,
                         .end = text_end(json),
                         .last = true,
                         .scratch.scope = arena->scope};
    const json_t *tree;
    bool is_json = scan_tree(&scanner, arena, &tree) == STEP_DONE && !scan_blanks(&scanner);
    arena_free(&scanner.scratch);
    if (is_json)
        return value_read(tree, arena, value);
    refuse(arena->scope, 422, "invalid_fit",
           "`fit` is not valid JSON. Send the `fit` member of a reply from /v1/fit, unchanged.");
    return refusal_at_key(arena->scope, text_of("fit"));
}
