#include "request/roles.h"

#include "request/options.h"

#include <math.h>

static bool is_named(const sheet_t *sheet, role_t role)
{
    return role < ROLES && sheet->naming->header[role].length > 0;
}

static bool is_open(const sheet_t *sheet, role_t role)
{
    return role >= ROLES || !sheet->naming->header[role].bytes;
}

static void propose(roles_t *roles, role_t role, column_t *column)
{
    if (!roles->column[role])
        roles->column[role] = column;
    else if (!roles->rival[role])
        roles->rival[role] = column;
}

/* The exact header if there is one; otherwise any that differs only in case and punctuation. */
static bool assign_named(const sheet_t *sheet, role_t role, roles_t *roles)
{
    text_t name = sheet->naming->header[role];
    for (int exact = 1; exact >= 0 && !roles->column[role]; exact--)
        for (size_t i = 0; i < sheet_width(sheet); i++) {
            text_t header = sheet_header(sheet, sheet_column(sheet, i));
            if (exact ? text_equals(name, header) : headers_match(name, header))
                propose(roles, role, sheet_column(sheet, i));
        }
    if (roles->column[role])
        return true;
    refuse(sheet->scope, 422, "missing_column",
           "`%s_column` names \"%.*s\", which is not a column.", role_names[role], SHOWN(name));
    sheet_list_headers(sheet);
    return sheet_locate(sheet, NULL, FID_NOWHERE);
}

static bool is_top_level(const column_t *column)
{
    return column->origin == FROM_ARRAY || column->origin == FROM_CONSTANT;
}

bool roles_is_named_as(const sheet_t *sheet, const roles_t *roles, const column_t *column,
                       role_t end)
{
    for (role_t role = 0; role < end; role++)
        if (is_named(sheet, role) && roles->column[role] == column)
            return true;
    return false;
}

bool roles_have_numbers(const roles_t *roles, const role_t *list, size_t count)
{
    bool found = false;
    for (size_t i = 0; i < count; i++)
        found |= roles->column[list[i]] && column_has_numbers(roles->column[list[i]]);
    return found;
}

/* A column called "sig" may hold flags of 0 and 1. */
static bool is_all_whole(const column_t *column)
{
    const double *numbers = column->numbers.data;
    for (size_t i = 0; i < column->numbers.length / sizeof *numbers; i++)
        if (numbers[i] > floor(numbers[i]))
            return false;
    return column->keep != KEEP_LABELS;
}

/* Of "B", "Std. Error" and "Beta", the estimate is the one that the se follows. */
static bool precedes_se(const sheet_t *sheet, const column_t *column)
{
    size_t next = column->header + 1;
    return sheet->header_line && next < labels_count(&sheet->headers) &&
           alias_find(labels_get(&sheet->headers, next).text).role == ROLE(SE);
}

/* The lower, the better; SIZE_MAX if it is no candidate. One with no numbers is kept as a last
 * resort, so that a refusal can point to it. */
static size_t rank_of(const sheet_t *sheet, const column_t *column, alias_t alias)
{
    enum { WITHOUT_NUMBERS = 100 };
    bool is_weak = alias.rank > 0;
    if (alias.role >= ROLE_ID)
        return 0;
    if (!column_has_numbers(column) && alias.role != ROLE(SELECTED) && alias.role != ROLE_INTERVAL)
        return is_weak ? SIZE_MAX : WITHOUT_NUMBERS;
    if (is_weak && alias.role == ROLE(P) && is_all_whole(column))
        return SIZE_MAX;
    return is_weak && alias.role == ROLE(ESTIMATE) && precedes_se(sheet, column) ? 0
                                                                                 : alias.rank + 1;
}

/* A column that was named as numbers has no other role. One named as the id or the group may. */
static void assign_by_header(const sheet_t *sheet, roles_t *roles)
{
    size_t ranks[ROLE_NONE];
    memset(ranks, 0xFF, sizeof ranks);
    for (size_t i = 0; i < sheet_width(sheet); i++) {
        column_t *column = sheet_column(sheet, i);
        alias_t alias = alias_find(sheet_header(sheet, column));
        role_t role = alias.role;
        /* An export may well have a "count" or a "group" that means something else. */
        bool needs_option = role == ROLE_GROUP || role == ROLE_COUNT_OF_ROWS;
        bool is_chosen_later = role == ROLE_ID || role == ROLE_EXPERIMENT || role == ROLE_ARM;
        if (role == ROLE_NONE || is_chosen_later || !is_open(sheet, role) ||
            column_is_unset(column) || (needs_option && !is_top_level(column)) ||
            roles_is_named_as(sheet, roles, column, ROLE_ID))
            continue;
        size_t rank = rank_of(sheet, column, alias);
        if (rank < ranks[role]) {
            roles->column[role] = roles->rival[role] = NULL;
            ranks[role] = rank;
        }
        if (rank == ranks[role] && rank != SIZE_MAX)
            propose(roles, role, column);
    }
}

/* A key that is nothing we know may be a misspelt option, so only records and frames may have one.
 */
static bool refuse_strays(const sheet_t *sheet, const roles_t *roles)
{
    bool is_frame = false, has_others = false;
    for (role_t role = 0; role < ROLE_NONE; role++) {
        const column_t *column = roles->column[role];
        is_frame |= column && column->origin == FROM_FRAME;
        has_others |= column && column->origin != FROM_INDEX;
    }
    for (size_t i = 0; i < sheet_width(sheet); i++) {
        const column_t *column = sheet_column(sheet, i);
        text_t key = sheet_header(sheet, column);
        bool is_suspect =
            is_top_level(column) || (column->origin == FROM_FRAME && !is_frame && has_others);
        if (!is_suspect || alias_find(key).role != ROLE_NONE || naming_lists(sheet->naming, key) ||
            roles_is_named_as(sheet, roles, column, ROLES))
            continue;
        if (option_find(key))
            refuse(sheet->scope, 422, "invalid_option", "`%.*s` cannot be an object.", SHOWN(key));
        else
            options_refuse_unknown(sheet->scope, key, true);
        if (column->origin != FROM_CONSTANT && !option_find(key))
            refusal_add(
                sheet->scope,
                " Name a column's role with an option such as `estimate_column`, or send "
                "records, whose other keys are passed over: under `rows`, or in pandas with "
                "to_json(orient=\"records\").");
        return sheet_locate(sheet, column, FID_NOWHERE);
    }
    return true;
}

static void lend_role(const sheet_t *sheet, roles_t *roles, role_t from, role_t to)
{
    if (roles->column[to] || !is_open(sheet, to))
        return;
    roles->column[to] = roles->column[from];
    roles->rival[to] = roles->rival[from];
}

/* Headers whose meaning shows only beside others. */
static void lend_roles(const sheet_t *sheet, roles_t *roles)
{
    static const struct {
        role_t from, to, beside;
    } loans[] = {{ROLE(N), ROLE(TRIALS), ROLE(SUCCESSES)},
                 {ROLE(TRIALS), ROLE(N), ROLE(MEAN)},
                 {ROLE(CONTROL_N), ROLE(CONTROL_TRIALS), ROLE(CONTROL_SUCCESSES)},
                 {ROLE(CONTROL_TRIALS), ROLE(CONTROL_N), ROLE(CONTROL_MEAN)},
                 {ROLE(SUCCESSES), ROLE(OBSERVED), ROLE(EXPECTED)}};
    const column_t *rate = roles->column[ROLE_RATE];
    if (rate && rate->origin != FROM_CONSTANT && !roles->column[ROLE(MEAN)] &&
        !roles->column[ROLE(EXPECTED)])
        lend_role(sheet, roles, ROLE_RATE, ROLE(SUCCESSES));
    for (size_t i = 0; i < COUNT_OF(loans); i++)
        if (roles->column[loans[i].beside])
            lend_role(sheet, roles, loans[i].from, loans[i].to);
    const column_t *parameter = roles->column[ROLE_PARAMETER]; /* broom's name for df */
    if (parameter && column_has_numbers(parameter) && roles->column[ROLE_STATISTIC] &&
        roles->column[ROLE(ESTIMATE)])
        lend_role(sheet, roles, ROLE_PARAMETER, ROLE(DF));
}

bool roles_assign(const sheet_t *sheet, roles_t *roles)
{
    *roles = (roles_t){0};
    for (role_t role = 0; role < ROLES; role++)
        if (is_named(sheet, role) && !assign_named(sheet, role, roles))
            return false;
    assign_by_header(sheet, roles);
    lend_roles(sheet, roles);
    return refuse_strays(sheet, roles);
}
