#include "request/options.h"

#include "number.h"
#include "value.h"

#include <assert.h>
#include <math.h>
#include <stdio.h>

static const char *const layout_names[] = {"rows", "columns", NULL};

static const char *field_names[FID_FIELD_COUNT + 1];

/* Ended by a NULL name. */
static option_t option_table[OPTION_CAPACITY + 1];

static void list(option_t option)
{
    size_t count = 0;
    while (option_table[count].name && strcmp(option_table[count].name, option.name) != 0)
        count++;
    assert(count < OPTION_CAPACITY);
    option_table[count] = option;
}

void options_list(void)
{
    static const option_kind_t kinds[] = {[FID_OPTION_NUMBER] = OPTION_NUMBER,
                                          [FID_OPTION_NUMBERS] = OPTION_NUMBERS,
                                          [FID_OPTION_CHOICE] = OPTION_CHOICE,
                                          [FID_OPTION_TREE] = OPTION_FIT};
    const fid_option_t *core;
    for (size_t i = 0; (core = fid_option_at(i)); i++)
        list((option_t){core->name,
                        core->kind == FID_OPTION_NUMBER && core->choices ? OPTION_CENTRE
                                                                         : kinds[core->kind],
                        offsetof(settings_t, core) + core->offset,
                        core->kind == FID_OPTION_CHOICE ? core->choices : NULL});
    for (fid_field_t field = 0; field < FID_FIELD_COUNT; field++)
        field_names[field] = fid_field_name(field);
    list((option_t){"fields", OPTION_FIELDS, offsetof(settings_t, fields), field_names});
    list((option_t){"layout", OPTION_CHOICE, offsetof(settings_t, layout), layout_names});
    static char names[ROLES][48];
    for (role_t role = 0; role < ROLES; role++) {
        (void)snprintf(names[role], sizeof names[role], "%s_column", role_names[role]);
        list((option_t){names[role], OPTION_HEADER,
                        offsetof(settings_t, naming.header) + role * sizeof(text_t), NULL});
    }
}

void options_init(options_t *options, scope_t *scope)
{
    *options = (options_t){.scope = scope, .arena.scope = scope};
    options->settings.core = fid_options_default();
}

void options_free(options_t *options)
{
    arena_free(&options->arena);
}

const option_t *option_find(text_t name)
{
    for (const option_t *option = option_table; name.length && option->name; option++)
        if (option->name[0] == name.bytes[0] && text_is(name, option->name))
            return option;
    return NULL;
}

bool options_refuse_unknown(scope_t *scope, text_t name, bool or_column)
{
    nearest_t nearest = {.wanted = name};
    for (const option_t *option = option_table; option->name; option++)
        nearest_consider(&nearest, option->name);
    for (role_t role = 0; or_column && role < ROLES; role++)
        nearest_consider(&nearest, role_names[role]);
    return refuse(scope, 422, "unknown_option", "\"%.*s\" is not %s. The nearest is `%s`.",
                  SHOWN(name), or_column ? "an option or a known column" : "an option",
                  nearest.name);
}

bool options_in_body(const options_t *options, const option_t *option)
{
    return options->in_body[option - option_table];
}

static bool refuse_kind(scope_t *scope, const option_t *option)
{
    static const char *const accepted[] = {[OPTION_NUMBER] = "a number, such as 0.5.",
                                           [OPTION_CENTRE] = "a number, or pooled.",
                                           [OPTION_NUMBERS] = "a list of numbers.",
                                           [OPTION_CHOICE] = "one of: ",
                                           [OPTION_FIELDS] = "all, or a list from: ",
                                           [OPTION_HEADER] =
                                               "the header of a column, as a string."};
    refuse(scope, 422, "invalid_option", "`%s` must be %s", option->name, accepted[option->kind]);
    return option->choices && refusal_list(scope, option->choices);
}

static bool find_choice(scope_t *scope, const option_t *option, text_t word, int *choice)
{
    *choice = text_find(word, option->choices);
    if (*choice >= 0)
        return true;
    nearest_t nearest = {.wanted = word};
    for (const char *const *name = option->choices; *name; name++)
        nearest_consider(&nearest, *name);
    refuse_kind(scope, option);
    return refusal_add(scope, " The nearest to \"%.*s\" is %s.", SHOWN(word), nearest.name);
}

static bool add_fields(scope_t *scope, const option_t *option, text_t words, field_list_t *fields)
{
    while (words.bytes) {
        text_t word = text_take(&words, ',');
        int field;
        if (text_is(word, "all")) {
            fields->all = true;
            continue;
        }
        if (!find_choice(scope, option, word, &field))
            return false;
        size_t place = 0;
        while (place < fields->count && fields->order[place] != (fid_field_t)field)
            place++;
        fields->order[place] = (fid_field_t)field;
        fields->count += place == fields->count;
    }
    return true;
}

static bool read_number(text_t text, double *number)
{
    return text.length && number_read(text.bytes, text_end(text), number) == text_end(text) &&
           isfinite(*number);
}

static bool read_numbers(options_t *options, const option_t *option, text_t text, fid_list_t *list)
{
    double *values = arena_allocate(&options->arena, (text.length / 2 + 1) * sizeof *values);
    *list = (fid_list_t){values, 0};
    while (values && text.bytes)
        if (!read_number(text_take(&text, ','), &values[list->count++]))
            return refuse_kind(options->scope, option);
    return values != NULL;
}

/* Sets an option from its value in the query string, or from a JSON string. */
static bool set_from_text(options_t *options, const option_t *option, text_t text, void *slot)
{
    switch (option->kind) {
    case OPTION_NUMBER:
        return read_number(text_trim(text), slot) || refuse_kind(options->scope, option);
    case OPTION_CENTRE:
        *(double *)slot = FID_POOLED;
        return text_is(text, "pooled") || read_number(text_trim(text), slot) ||
               refuse_kind(options->scope, option);
    case OPTION_NUMBERS:
        return read_numbers(options, option, text, slot);
    case OPTION_CHOICE:
        return find_choice(options->scope, option, text, slot);
    case OPTION_FIELDS:
        return add_fields(options->scope, option, text, slot);
    case OPTION_FIT:
        return value_parse(text, &options->arena, slot);
    case OPTION_HEADER:
        break;
    }
    char *copy = arena_allocate(&options->arena, text.length + 1);
    if (copy)
        *(text_t *)slot = (text_t){memcpy(copy, text.bytes, text.length), text.length};
    return copy != NULL;
}

/* A single value and a list of one are the same, since R's jsonlite writes either for the other. */
static bool set_from_json(options_t *options, const option_t *option, const json_t *value,
                          void *slot)
{
    if (option->kind == OPTION_FIT && !json_is_string(value))
        return value_read(value, &options->arena, slot);
    size_t count = json_is_array(value) ? json_array_size(value) : 1;
    bool takes_list = option->kind == OPTION_NUMBERS || option->kind == OPTION_FIELDS;
    if (count == 0 || (count > 1 && !takes_list))
        return refuse_kind(options->scope, option);
    double *numbers = slot;
    if (option->kind == OPTION_NUMBERS) {
        numbers = arena_allocate(&options->arena, count * sizeof *numbers);
        *(fid_list_t *)slot = (fid_list_t){numbers, count};
    }
    for (size_t i = 0; numbers && i < count; i++) {
        const json_t *item = json_is_array(value) ? json_array_get(value, i) : value;
        bool takes_numbers = option->kind == OPTION_NUMBERS || option->kind == OPTION_NUMBER ||
                             (option->kind == OPTION_CENTRE &&
                              !(json_is_string(item) && text_is(json_text(item), "pooled")));
        if (takes_numbers ? !json_is_number(item) : !json_is_string(item))
            return refuse_kind(options->scope, option);
        if (takes_numbers)
            numbers[i] = json_number_value(item);
        else if (!set_from_text(options, option, json_text(item), slot))
            return false;
    }
    return numbers != NULL;
}

static bool refuse_repeat(scope_t *scope, const option_t *option, const char *where)
{
    return refuse(scope, 422, "conflicting_options",
                  "`%s` is given %s. Give it once, and a list with commas.", option->name, where);
}

bool options_read_query(options_t *options, const api_parameter_t *query, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        text_t value = query[i].value.bytes ? query[i].value : text_of("");
        if (!query[i].name.length && !value.length)
            continue; /* a stray & */
        const option_t *option = option_find(query[i].name);
        if (!option)
            return options_refuse_unknown(options->scope, query[i].name, false);
        if (options->in_query[option - option_table])
            return refuse_repeat(options->scope, option, "twice in the query string");
        options->in_query[option - option_table] = true;
        if (!set_from_text(options, option, value, (char *)&options->settings + option->offset))
            return false;
    }
    return true;
}

bool options_read_json(options_t *options, const option_t *option, const json_t *value)
{
    options->in_body[option - option_table] = true;
    if (json_is_null(value))
        return true;
    bool is_set =
        options->in_query[option - option_table]
            ? refuse_repeat(options->scope, option, "in the query string and in the body")
            : set_from_json(options, option, value, (char *)&options->settings + option->offset);
    if (!is_set && !options->scope->problem.pointer[0])
        refusal_at_key(options->scope, text_of(option->name));
    return is_set;
}
