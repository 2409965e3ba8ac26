/* The options of a request, from the query string and from JSON. The core checks their ranges. */
#ifndef REQUEST_OPTIONS_H
#define REQUEST_OPTIONS_H

#include "sheet/sheet.h"
#include "json/tree.h"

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
    int digits; /* 0 for exact */
    naming_t naming;
    text_t control;          /* the arm to compare with; its bytes are NULL if there is none */
    const fid_value_t *fits; /* a stored fit for each group, by its label */
} settings_t;

typedef enum {
    OPTION_NUMBER,
    OPTION_CENTRE, /* a number, or "pooled" */
    OPTION_NUMBERS,
    OPTION_CHOICE,
    OPTION_FIELDS,
    OPTION_DIGITS,
    OPTION_LABEL, /* a value of some column */
    OPTION_HEADER,
    OPTION_HEADERS,
    OPTION_TREE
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
    fid_arena_t arena; /* holds all that the settings point to */
    settings_t settings;
    bool in_query[OPTION_CAPACITY], in_body[OPTION_CAPACITY]; /* by row of the table */
} option_parser_t;

void options_init(option_parser_t *parser, scope_t *scope);
void options_free(option_parser_t *parser);

const option_t *option_find(text_t name);

bool options_read_query(option_parser_t *parser, const api_parameter_t *query, size_t count);

/* Reads the value that comes next. */
step_t options_read_json(option_parser_t *parser, const option_t *option, scanner_t *scanner);
bool options_in_body(const option_parser_t *parser, const option_t *option);

/* Refuses a name, and suggests the nearest option, or column too if `or_column`. */
bool options_refuse_unknown(scope_t *scope, text_t name, bool or_column);

#endif
