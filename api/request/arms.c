#include "request/arms.h"

#include <math.h>

#define NO_ROW UINT32_MAX

static const role_t control_roles[] = {ROLE(CONTROL_SUCCESSES), ROLE(CONTROL_TRIALS),
                                       ROLE(CONTROL_MEAN), ROLE(CONTROL_N)};

static text_t label_at(const column_t *column, size_t row)
{
    return column ? labels_get(&column->labels, column->origin == FROM_CONSTANT ? 0 : row).text
                  : text_of("");
}

static bool is_control(const settings_t *settings, text_t arm)
{
    return settings->control.bytes ? text_equals(arm, settings->control)
                                   : text_is_any_case(arm, "control");
}

/* ---- The columns ---- */

static bool holds_control(const settings_t *settings, const column_t *column)
{
    size_t stored = column->keep == KEEP_LABELS ? column->labels.ends.length / sizeof(uint32_t) : 0;
    for (size_t i = 0; i < stored; i++)
        if (is_control(settings, labels_stored(&column->labels, i).text))
            return true;
    return false;
}

/* By its header; failing that, the only column that holds the control's name. */
static column_t *find_arm(const sheet_t *sheet, const settings_t *settings, const roles_t *roles)
{
    column_t *known = NULL, *holder = NULL;
    size_t best = SIZE_MAX, holders = 0;
    for (size_t i = 0; i < sheet_width(sheet); i++) {
        column_t *column = sheet_column(sheet, i);
        alias_t alias = alias_find(sheet_header(sheet, column));
        bool is_free =
            column != roles->column[ROLE_GROUP] && column != roles->column[ROLE_EXPERIMENT];
        bool holds = is_free && holds_control(settings, column);
        size_t rank = alias.rank + (holds ? 0 : 2);
        if (is_free && alias.role == ROLE_ARM &&
            (rank < best || (rank == best && sheet_comes_first(sheet, column, known)))) {
            known = column;
            best = rank;
        }
        holders += holds;
        holder = holds ? column : holder;
    }
    return known ? known : holders == 1 ? holder : NULL;
}

size_t arms_rank_as_experiment(text_t header)
{
    static const char *const headers[] = {"experiment", "experiment_id", "test"};
    for (size_t k = 0; k < COUNT_OF(headers); k++)
        if (headers_match(header, text_of(headers[k])))
            return k;
    return alias_find(header).role == ROLE_EXPERIMENT ? COUNT_OF(headers) : SIZE_MAX;
}

static column_t *find_experiment(const sheet_t *sheet, const roles_t *roles)
{
    column_t *found = NULL;
    size_t best = SIZE_MAX;
    for (size_t i = 0; i < sheet_width(sheet); i++) {
        column_t *column = sheet_column(sheet, i);
        size_t rank = arms_rank_as_experiment(sheet_header(sheet, column));
        if (rank < best && column->keep != KEEP_NOTHING && column != roles->column[ROLE_ARM]) {
            found = column;
            best = rank;
        }
    }
    return found;
}

static bool refuse_control(const sheet_t *sheet, const settings_t *settings, const column_t *arm)
{
    enum { MOST_LISTED = 6 };
    if (settings->control.bytes)
        refuse(sheet->scope, 422, "invalid_option",
               "`control` is \"%.*s\", but no row has that arm.", SHOWN(settings->control));
    else
        refuse(
            sheet->scope, 422, "invalid_option",
            "The table has one row an arm. Name the arm to compare with in `control`, or compare "
            "each row with all the others by `null_value=pooled`.");
    size_t stored = arm->labels.ends.length / sizeof(uint32_t);
    for (size_t i = 0; i < stored && i < MOST_LISTED; i++)
        refusal_add(sheet->scope, "%s\"%.*s\"", i ? ", " : " Among the arms are ",
                    SHOWN(labels_stored(&arm->labels, i).text));
    refusal_add(sheet->scope, "%s", stored ? "." : "");
    return sheet_locate(sheet, arm, FID_NOWHERE);
}

/* Unless an option asks for it, a table has one row an arm only if it has no results of its own. */
bool arms_choose_columns(const sheet_t *sheet, const settings_t *settings, roles_t *roles)
{
    static const role_t one_arm[] = {ROLE(SUCCESSES), ROLE(MEAN)};
    static const role_t results[] = {ROLE(SE), ROLE(T),        ROLE(Z),        ROLE(CHISQ),
                                     ROLE(P),  ROLE(CI_LOWER), ROLE(EXPECTED), ROLE(NEG_LOG10_P)};
    const naming_t *naming = &settings->naming;
    bool is_wide = roles_have_numbers(roles, control_roles, COUNT_OF(control_roles));
    bool is_asked = settings->control.bytes || roles->column[ROLE_ARM];
    bool may_be = roles_have_numbers(roles, one_arm, COUNT_OF(one_arm)) &&
                  (settings->core.effect != FID_EFFECT_UNSET ||
                   !roles_have_numbers(roles, results, COUNT_OF(results)));
    if (is_wide && settings->control.bytes)
        return refuse(sheet->scope, 422, "conflicting_options",
                      "`control` is for tables with one row an arm, and here each row has its own "
                      "control. Leave it out.");
    if (is_wide)
        roles->column[ROLE_ARM] = NULL;
    else if ((is_asked || may_be) && !naming->header[ROLE_ARM].bytes)
        roles->column[ROLE_ARM] = find_arm(sheet, settings, roles);
    const column_t *arm = roles->column[ROLE_ARM];
    if (!arm && settings->control.bytes) {
        refuse(sheet->scope, 422, "missing_column",
               "`control` needs a column of arms. Name it with `arm_column`.");
        sheet_list_headers(sheet);
        return sheet_locate(sheet, NULL, FID_NOWHERE);
    }
    if (arm && arm->keep == KEEP_LABELS && arm->rows && !holds_control(settings, arm)) {
        if (is_asked || settings->core.null_value != FID_POOLED)
            return refuse_control(sheet, settings, arm);
        roles->column[ROLE_ARM] = NULL;
    }
    if (!roles->column[ROLE_ARM] && !is_wide)
        roles->column[ROLE_EXPERIMENT] = NULL;
    else if (!naming->header[ROLE_EXPERIMENT].bytes)
        roles->column[ROLE_EXPERIMENT] = find_experiment(sheet, roles);
    return true;
}

void arms_settle_experiment(const sheet_t *sheet, roles_t *roles)
{
    column_t **column = roles->column;
    if (!column[ROLE_ID] && !sheet->naming->header[ROLE_ID].bytes)
        column[ROLE_ID] = column[ROLE_EXPERIMENT] ? column[ROLE_EXPERIMENT] : column[ROLE_ARM];
    else if (column[ROLE_ARM] && !column[ROLE_EXPERIMENT] && column[ROLE_ID] != column[ROLE_ARM] &&
             !sheet->naming->header[ROLE_EXPERIMENT].bytes)
        column[ROLE_EXPERIMENT] = column[ROLE_ID];
}

/* ---- The rows ---- */

typedef struct {
    const sheet_t *sheet;
    const settings_t *settings;
    const roles_t *roles;
    const fid_data_t *data;
    uint32_t
        *control;     /* of each row: at first its experiment's number, and in the end the result */
    uint32_t *next;   /* of each row: the next in its group */
    uint32_t *first;  /* of each group */
    uint32_t *latest; /* of each experiment: the last control that was met, in any group */
} pairing_t;

static uint32_t group_of(const fid_data_t *data, uint32_t row)
{
    return data->group ? data->group[row] : 0;
}

static bool number_experiments(const pairing_t *pairing)
{
    const column_t *column = pairing->roles->column[ROLE_EXPERIMENT];
    size_t rows = pairing->data->rows;
    memset(pairing->control, 0, rows * sizeof *pairing->control);
    if (!column || column->origin == FROM_CONSTANT)
        return true;
    scope_t *scope = pairing->sheet->scope;
    distinct_t experiments;
    bool numbered = distinct_init(&experiments, scope, &column->labels, rows);
    for (size_t row = 0; numbered && row < rows; row++)
        if (row && text_equals(label_at(column, row), label_at(column, row - 1)))
            pairing->control[row] = pairing->control[row - 1];
        else
            numbered = distinct_number(&experiments, scope, row, &pairing->control[row]);
    distinct_free(&experiments, scope);
    return numbered;
}

/* The control that has been met in a row's experiment and group, or NO_ROW. */
static uint32_t control_so_far(const pairing_t *pairing, uint32_t row)
{
    uint32_t met = pairing->latest[pairing->control[row]];
    return met != NO_ROW && group_of(pairing->data, met) == group_of(pairing->data, row) ? met
                                                                                         : NO_ROW;
}

static bool refuse_experiment(const pairing_t *pairing, uint32_t row, bool has_two)
{
    const sheet_t *sheet = pairing->sheet;
    column_t *const *column = pairing->roles->column;
    refuse(sheet->scope, 422, "invalid_value", "The experiment");
    if (column[ROLE_EXPERIMENT])
        refusal_add(sheet->scope, " \"%.*s\"", SHOWN(label_at(column[ROLE_EXPERIMENT], row)));
    refusal_add(sheet->scope, " has %s", has_two ? "two controls" : "no control");
    if (column[ROLE_GROUP])
        refusal_add(sheet->scope, " in the group \"%.*s\"",
                    SHOWN(label_at(column[ROLE_GROUP], row)));
    refusal_add(sheet->scope, "%s",
                has_two ? ". Add up each arm's rows, or name what tells them apart, such as a "
                          "metric, with `group_column` or `experiment_column`."
                        : ". Send its control's row, or remove it.");
    if (has_two)
        sheet_list_headers(sheet);
    return sheet_locate(sheet, column[ROLE_ARM], row);
}

static bool pair_group(const pairing_t *pairing, uint32_t first)
{
    const column_t *arm = pairing->roles->column[ROLE_ARM];
    for (uint32_t row = first; row != NO_ROW; row = pairing->next[row]) {
        if (!is_control(pairing->settings, label_at(arm, row)))
            continue;
        if (control_so_far(pairing, row) != NO_ROW)
            return refuse_experiment(pairing, row, true);
        pairing->latest[pairing->control[row]] = row;
    }
    for (uint32_t row = first; row != NO_ROW; row = pairing->next[row]) {
        pairing->control[row] = control_so_far(pairing, row);
        if (pairing->control[row] == NO_ROW)
            return refuse_experiment(pairing, row, false);
    }
    return true;
}

static bool have_same_control(const fid_data_t *data, uint32_t a, uint32_t b)
{
    for (size_t i = 0; i < COUNT_OF(control_roles); i++) {
        fid_column_t column = data->columns[control_roles[i]];
        if (column.values && !column.constant && islessgreater(column.values[a], column.values[b]))
            return false;
    }
    return true;
}

/* Rows share a control if they are of one experiment, and have the same numbers for it. */
static void match_group(const pairing_t *pairing, uint32_t first)
{
    for (uint32_t row = first; row != NO_ROW; row = pairing->next[row]) {
        uint32_t met = control_so_far(pairing, row);
        bool is_shared = met != NO_ROW && have_same_control(pairing->data, met, row) &&
                         label_at(pairing->roles->column[ROLE_EXPERIMENT], row).length;
        pairing->latest[pairing->control[row]] = is_shared ? met : row;
        pairing->control[row] = is_shared ? met : row;
    }
}

static bool pair_all(const pairing_t *pairing, size_t groups)
{
    const fid_data_t *data = pairing->data;
    for (uint32_t row = (uint32_t)data->rows; row-- > 0;) {
        uint32_t group = group_of(data, row);
        if (group == FID_NO_GROUP) {
            pairing->control[row] = row;
            continue;
        }
        pairing->next[row] = pairing->first[group];
        pairing->first[group] = row;
    }
    for (size_t group = 0; group < groups; group++)
        if (!pairing->roles->column[ROLE_ARM])
            match_group(pairing, pairing->first[group]);
        else if (!pair_group(pairing, pairing->first[group]))
            return false;
    return true;
}

bool arms_pair(buffer_t *controls, const sheet_t *sheet, const settings_t *settings,
               const roles_t *roles, fid_data_t *data)
{
    if (!roles->column[ROLE_ARM] && !roles->column[ROLE_EXPERIMENT])
        return true;
    size_t rows = data->rows, groups = data->group ? data->groups : 1;
    uint32_t *links = buffer_reserve(controls, sheet->scope, rows * sizeof *links)
                          ? scope_allocate(sheet->scope, 2 * rows + groups, sizeof *links)
                          : NULL;
    if (!links)
        return false;
    memset(links, 0xFF, (2 * rows + groups) * sizeof *links);
    pairing_t pairing = {sheet, settings,         roles,       data, controls->data,
                         links, links + 2 * rows, links + rows};
    bool paired = number_experiments(&pairing) && pair_all(&pairing, groups);
    fid_host_release(sheet->scope->host, links);
    *(roles->column[ROLE_ARM] ? &data->control_row : &data->control_id) = controls->data;
    return paired;
}
