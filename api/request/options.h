/* The options of a request, from the query string and from JSON. The core checks their ranges. */
#ifndef REQUEST_OPTIONS_H
#define REQUEST_OPTIONS_H

#include "base/arena.h"
#include "sheet/sheet.h"

typedef enum { LAYOUT_ROWS, LAYOUT_COLUMNS } layout_t;

typedef struct {
    bool all;
    size_t count;
    fid_field_t order[FID_FIELD_COUNT];
} field_list_t;

typedef struct {
    fid_options_t core;
    field_list_t fields;
    layout_t layout;
    naming_t naming;
} settings_t;

typedef enum {
    OPTION_NUMBER,
    OPTION_CENTRE, /* a number, or "pooled" */
    OPTION_NUMBERS,
    OPTION_CHOICE,
    OPTION_FIELDS,
    OPTION_HEADER,
    OPTION_FIT
} option_kind_t;

typedef struct {
    const char *name;
    option_kind_t kind;
    size_t offset; /* in settings_t */
    const char *const *choices;
} option_t;

enum { OPTION_CAPACITY = 128 };

/* Lists the core's options, the api's own, and a `*_column` for each role. Before threads start. */
void options_list(void);

typedef struct {
    scope_t *scope;
    arena_t arena; /* holds all that the settings point to */
    settings_t settings;
    bool in_query[OPTION_CAPACITY], in_body[OPTION_CAPACITY]; /* by row of the table */
} options_t;

void options_init(options_t *options, scope_t *scope);
void options_free(options_t *options);

const option_t *option_find(text_t name);

bool options_read_query(options_t *options, const api_parameter_t *query, size_t count);

/* `value` must live in the options' arena. */
bool options_read_json(options_t *options, const option_t *option, const json_t *value);
bool options_in_body(const options_t *options, const option_t *option);

/* Refuses a name, and suggests the nearest option, or column too if `or_column`. */
bool options_refuse_unknown(scope_t *scope, text_t name, bool or_column);

#endif
