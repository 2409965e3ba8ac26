#include "request/roles.h"

#include "request/options.h"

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

/* A column that was named as numbers has no other role. One named as the id or the group may. */
static void assign_by_header(const sheet_t *sheet, roles_t *roles)
{
    for (size_t i = 0; i < sheet_width(sheet); i++) {
        column_t *column = sheet_column(sheet, i);
        alias_t alias = alias_find(sheet_header(sheet, column));
        /* An export may well have a "count" or a "group" that means something else. */
        bool needs_option = alias.role == ROLE_GROUP || alias.role == ROLE_COUNT_OF_ROWS;
        if (alias.role == ROLE_NONE || !is_open(sheet, alias.role) || column_is_unset(column) ||
            (needs_option && !is_top_level(column)) ||
            roles_is_named_as(sheet, roles, column, ROLE_ID))
            continue;
        if (alias.role != ROLE_ID)
            propose(roles, alias.role, column);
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

static void move_role(const sheet_t *sheet, roles_t *roles, role_t from, role_t to)
{
    if (roles->column[to] || !is_open(sheet, to))
        return;
    roles->column[to] = roles->column[from];
    roles->rival[to] = roles->rival[from];
}

/* "statistic" may be t, z, F or chi-square. Beside an estimate it is that estimate's t or z. As t
 * it is right either way, given df or a p to solve df from; for odds ratios tools report z. */
static void place_statistic(const sheet_t *sheet, roles_t *roles)
{
    column_t **column = roles->column;
    if (column[ROLE_STATISTIC] && column[ROLE_ESTIMATE])
        move_role(sheet, roles, ROLE_PARAMETER, ROLE_DF); /* broom's name for it */
    if (column[ROLE_T] || column[ROLE_Z])
        return;
    if (column[ROLE_ESTIMATE] && (column[ROLE_DF] || column[ROLE_P]))
        move_role(sheet, roles, ROLE_STATISTIC, ROLE_T);
    else if (column[ROLE_ODDS_RATIO])
        move_role(sheet, roles, ROLE_STATISTIC, ROLE_Z);
}

/* Of two columns that say the same, such as se and variance, one is enough. */
static bool keep_one(const sheet_t *sheet, roles_t *roles, role_t usual, role_t other)
{
    if (is_named(sheet, usual) && is_named(sheet, other))
        return refuse(sheet->scope, 422, "conflicting_options",
                      "Give `%s_column` or `%s_column`, not both.", role_names[usual],
                      role_names[other]);
    if (roles->column[usual] && roles->column[other]) {
        bool prefers_other = is_named(sheet, other) ||
                             (!is_named(sheet, usual) && column_is_empty(roles->column[usual]));
        roles->column[prefers_other ? usual : other] = NULL;
    }
    return true;
}

/* A statistic that an option names is the one to analyse, so the columns that the core would prefer
 * to it are held back. A p beside a t with no df is only there to solve for df. */
static void favour_named(const sheet_t *sheet, roles_t *roles)
{
    const uint32_t scales = FID_BIT(ROLE_SE) | FID_BIT(ROLE_VARIANCE);
    const uint32_t signed_ones = scales | FID_BIT(ROLE_T) | FID_BIT(ROLE_Z) |
                                 FID_BIT(ROLE_ESTIMATE) | FID_BIT(ROLE_ODDS_RATIO);
    uint32_t named = 0, held = 0;
    for (role_t role = 0; role < ROLES; role++)
        named |= is_named(sheet, role) ? FID_BIT(role) : 0;
    column_t **column = roles->column;
    bool solves_df =
        column[ROLE_T] && !column[ROLE_DF] && !column[ROLE_SE] && column[ROLE_ESTIMATE];
    if (named & FID_BIT(ROLE_T))
        held = scales;
    else if (named & FID_BIT(ROLE_Z))
        held = scales | FID_BIT(ROLE_T);
    else if (!(named & signed_ones) && (named & FID_BIT(ROLE_CHISQ)))
        held = signed_ones;
    else if (!(named & signed_ones) && (named & FID_BIT(ROLE_P)) && !solves_df)
        held = signed_ones | FID_BIT(ROLE_CHISQ);
    for (role_t role = 0; role < ROLES; role++)
        if (held & ~named & FID_BIT(role))
            column[role] = NULL;
}

bool roles_assign(const sheet_t *sheet, roles_t *roles)
{
    *roles = (roles_t){0};
    for (role_t role = 0; role < ROLES; role++)
        if (is_named(sheet, role) && !assign_named(sheet, role, roles))
            return false;
    assign_by_header(sheet, roles);
    if (!refuse_strays(sheet, roles) || !keep_one(sheet, roles, ROLE_ESTIMATE, ROLE_ODDS_RATIO) ||
        !keep_one(sheet, roles, ROLE_SE, ROLE_VARIANCE))
        return false;
    place_statistic(sheet, roles);
    favour_named(sheet, roles);
    return true;
}

role_t roles_source(const roles_t *roles, fid_column_id_t column)
{
    if (column == FID_COLUMN_ESTIMATE && roles->column[ROLE_ODDS_RATIO])
        return ROLE_ODDS_RATIO;
    if (column == FID_COLUMN_SE && roles->column[ROLE_VARIANCE])
        return ROLE_VARIANCE;
    return (role_t)column;
}
