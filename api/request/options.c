#include "request/options.h"

#include "base/bounds.h"
#include "json/value.h"

#include <assert.h>
#include <float.h>
#include <math.h>
#include <stdio.h>

static const char *const layout_names[] = {"rows", "columns", NULL};

static const char *field_names[FID_FIELD_COUNT + 1];

/* Ended by a NULL name. */
static option_t option_table[OPTION_CAPACITY + 1];

/* A later option replaces an earlier one of the same name. */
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
                                          [FID_OPTION_TREE] = OPTION_TREE};
    list((option_t){"fits", OPTION_TREE, offsetof(settings_t, fits), NULL});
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
    list((option_t){"digits", OPTION_DIGITS, offsetof(settings_t, digits), NULL});
    list((option_t){"keep", OPTION_HEADERS, offsetof(settings_t, naming.kept), NULL});
    list((option_t){"control", OPTION_LABEL, offsetof(settings_t, control), NULL});
    static char names[ROLES][48];
    for (role_t role = 0; role < ROLES; role++) {
        (void)snprintf(names[role], sizeof names[role], "%s_column", role_names[role]);
        list((option_t){names[role], OPTION_HEADER,
                        offsetof(settings_t, naming.header) + role * sizeof(text_t), NULL});
    }
    list((option_t){"group_column", OPTION_HEADERS, offsetof(settings_t, naming.groups), NULL});
}

void options_init(option_parser_t *parser, scope_t *scope)
{
    *parser = (option_parser_t){.scope = scope, .arena.host = scope->host};
    parser->settings.core = fid_options_default();
}

void options_free(option_parser_t *parser)
{
    fid_arena_free(&parser->arena);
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

bool options_in_body(const option_parser_t *parser, const option_t *option)
{
    return parser->in_body[option - option_table];
}

static bool refuse_kind(scope_t *scope, const option_t *option)
{
    static const char *const accepted[] = {
        [OPTION_NUMBER] = "a number, such as 0.5.",
        [OPTION_CENTRE] = "a number, or pooled.",
        [OPTION_NUMBERS] = "a list of numbers.",
        [OPTION_CHOICE] = "one of: ",
        [OPTION_FIELDS] = "all, or a list from: ",
        [OPTION_DIGITS] = "a whole number from 1 to 17.",
        [OPTION_TREE] = "an object.",
        [OPTION_LABEL] = "a string or a number.",
        [OPTION_HEADERS] = "the header of a column, or a list of them.",
        [OPTION_HEADER] = "the header of a column, as a string."};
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

static bool read_numbers(option_parser_t *parser, const option_t *option, text_t text,
                         fid_list_t *list)
{
    double *values = scope_take(parser->scope, &parser->arena, text.length / 2 + 1, sizeof *values);
    *list = (fid_list_t){values, 0};
    while (values && text.bytes)
        if (!read_number(text_take(&text, ','), &values[list->count++]))
            return refuse_kind(parser->scope, option);
    return values != NULL;
}

static bool read_digits(text_t text, int *digits)
{
    double number;
    if (!read_number(text, &number) || number < 1 || number > DBL_DECIMAL_DIG ||
        number != floor(number))
        return false;
    *digits = (int)number;
    return true;
}

static bool copy_text(option_parser_t *parser, text_t text, text_t *copy)
{
    char *bytes = scope_take(parser->scope, &parser->arena, text.length + 1, 1);
    if (bytes)
        *copy = (text_t){memcpy(bytes, text.bytes, text.length), text.length};
    return bytes != NULL;
}

static bool add_header(option_parser_t *parser, const option_t *option, text_t header,
                       header_list_t *list)
{
    if (list->count == MAX_LISTED_HEADERS)
        return refuse(parser->scope, 422, "limit_exceeded",
                      "`%s` lists more than the limit of %d columns.", option->name,
                      MAX_LISTED_HEADERS);
    if (!list->items)
        list->items = scope_take(parser->scope, &parser->arena, MAX_LISTED_HEADERS, sizeof header);
    return list->items &&
           (!header.length || copy_text(parser, header, &list->items[list->count++]));
}

static bool read_headers(option_parser_t *parser, const option_t *option, text_t text,
                         header_list_t *list)
{
    if (!copy_text(parser, text, &list->whole))
        return false;
    while (text.bytes)
        if (!add_header(parser, option, text_take(&text, ','), list))
            return false;
    return true;
}

static bool parse_tree(option_parser_t *parser, const option_t *option, text_t json,
                       const fid_value_t **tree)
{
    scanner_t scanner = scanner_over(parser->scope, json);
    bool is_json =
        value_scan(&scanner, &parser->arena, tree) == STEP_DONE && !scan_blanks(&scanner);
    scanner_free(&scanner);
    if (is_json)
        return true;
    refuse(parser->scope, 422, "invalid_fit",
           "`%s` is not valid JSON. Send the `fit` member of a reply from /v1/fit, unchanged.",
           option->name);
    return refusal_at_key(parser->scope, text_of(option->name));
}

/* Sets an option from its value in the query string, or from a JSON string. */
static bool set_from_text(option_parser_t *parser, const option_t *option, text_t text, void *slot)
{
    switch (option->kind) {
    case OPTION_NUMBER:
        return read_number(text_trim(text), slot) || refuse_kind(parser->scope, option);
    case OPTION_CENTRE:
        *(double *)slot = FID_POOLED;
        return text_is(text, "pooled") || read_number(text_trim(text), slot) ||
               refuse_kind(parser->scope, option);
    case OPTION_NUMBERS:
        return read_numbers(parser, option, text, slot);
    case OPTION_CHOICE:
        return find_choice(parser->scope, option, text, slot);
    case OPTION_FIELDS:
        return add_fields(parser->scope, option, text, slot);
    case OPTION_DIGITS:
        return read_digits(text_trim(text), slot) || refuse_kind(parser->scope, option);
    case OPTION_HEADERS:
        return read_headers(parser, option, text, slot);
    case OPTION_TREE:
        return parse_tree(parser, option, text, slot);
    case OPTION_LABEL:
    case OPTION_HEADER:
        break;
    }
    return copy_text(parser, text, slot);
}

/* A number or a boolean is set as its text would be, where the option takes one. */
static bool set_from_scalar(option_parser_t *parser, const option_t *option, const json_t *value,
                            void *slot)
{
    option_kind_t kind = option->kind;
    bool wants_number =
        kind == OPTION_NUMBER || kind == OPTION_DIGITS ||
        (kind == OPTION_CENTRE && !(json_is_string(value) && text_is(json_text(value), "pooled")));
    char digits[NUMBER_SIZE];
    if (json_is_number(value) && (wants_number || kind == OPTION_LABEL))
        return set_from_text(parser, option,
                             text_between(digits, number_write(json_number_value(value), digits)),
                             slot);
    if (json_is_boolean(value) && kind == OPTION_LABEL)
        return set_from_text(parser, option, text_of(json_is_true(value) ? "true" : "false"), slot);
    return json_is_string(value) && !wants_number
               ? set_from_text(parser, option, json_text(value), slot)
               : refuse_kind(parser->scope, option);
}

/* A single value and a list of one are the same, since R's jsonlite writes either for the other. */
static bool set_from_json(option_parser_t *parser, const option_t *option, const json_t *value,
                          void *slot)
{
    option_kind_t kind = option->kind;
    size_t count = json_is_array(value) ? json_array_size(value) : 1;
    bool takes_list = kind == OPTION_NUMBERS || kind == OPTION_FIELDS;
    if (kind != OPTION_HEADERS && (count == 0 || (count > 1 && !takes_list)))
        return refuse_kind(parser->scope, option);
    double *numbers = NULL;
    if (kind == OPTION_NUMBERS) {
        numbers = scope_take(parser->scope, &parser->arena, count, sizeof *numbers);
        *(fid_list_t *)slot = (fid_list_t){numbers, count};
    }
    bool is_set = numbers || kind != OPTION_NUMBERS;
    for (size_t i = 0; is_set && i < count; i++) {
        const json_t *item = json_is_array(value) ? json_array_get(value, i) : value;
        if (numbers) {
            numbers[i] = json_number_value(item);
            is_set = json_is_number(item) || refuse_kind(parser->scope, option);
        } else if (kind == OPTION_HEADERS && count > 1 && json_is_string(item)) {
            is_set = add_header(parser, option, json_text(item), slot);
        } else {
            is_set = set_from_scalar(parser, option, item, slot);
        }
    }
    return is_set;
}

/* One column of groups has its role as any named column does. Several are joined later. */
static void name_group(naming_t *naming)
{
    if (naming->groups.items)
        naming->header[ROLE_GROUP] =
            naming->groups.count == 1 ? naming->groups.items[0] : text_of("");
}

static bool refuse_repeat(scope_t *scope, const option_t *option, const char *where)
{
    return refuse(scope, 422, "conflicting_options",
                  "`%s` is given %s. Give it once, and a list with commas.", option->name, where);
}

bool options_read_query(option_parser_t *parser, const api_parameter_t *query, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        text_t value = query[i].value.bytes ? query[i].value : text_of("");
        if (!query[i].name.length && !value.length)
            continue; /* a stray & */
        const option_t *option = option_find(query[i].name);
        if (!option)
            return options_refuse_unknown(parser->scope, query[i].name, false);
        if (parser->in_query[option - option_table])
            return refuse_repeat(parser->scope, option, "twice");
        parser->in_query[option - option_table] = true;
        if (!set_from_text(parser, option, value, (char *)&parser->settings + option->offset))
            return false;
    }
    name_group(&parser->settings.naming);
    return true;
}

step_t options_read_json(option_parser_t *parser, const option_t *option, scanner_t *scanner)
{
    const json_t *json = NULL;
    const fid_value_t *tree = NULL;
    bool is_tree = option->kind == OPTION_TREE && *scanner->at != '"' && *scanner->at != 'n';
    step_t step = is_tree ? value_scan(scanner, &parser->arena, &tree)
                          : scan_tree(scanner, &scanner->scratch, &json);
    if (step != STEP_DONE)
        return step;
    parser->in_body[option - option_table] = true;
    if (json_is_null(json))
        return STEP_DONE;
    void *slot = (char *)&parser->settings + option->offset;
    if (parser->in_query[option - option_table])
        refuse_repeat(parser->scope, option, "in the query string and in the body");
    else if (is_tree)
        *(const fid_value_t **)slot = tree;
    else if (set_from_json(parser, option, json, slot))
        name_group(&parser->settings.naming);
    if (parser->scope->problem.status && !parser->scope->problem.pointer[0])
        refusal_at_key(parser->scope, text_of(option->name));
    return scope_has_failed(parser->scope) ? STEP_FAILED : STEP_DONE;
}
