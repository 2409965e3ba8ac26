#include "request/groups.h"

/* Among the headers that are known for ids, the one that ranks first. */
static column_t *known_id(const sheet_t *sheet, const roles_t *roles)
{
    column_t *best = NULL;
    size_t best_rank = SIZE_MAX;
    for (size_t i = 0; i < sheet_width(sheet); i++) {
        column_t *column = sheet_column(sheet, i);
        alias_t alias = alias_find(sheet_header(sheet, column));
        if (alias.role != ROLE_ID || alias.rank >= best_rank || column_is_unset(column) ||
            roles_is_named_as(sheet, roles, column, ROLE_ID))
            continue;
        best = column;
        best_rank = alias.rank;
    }
    return best;
}

/* Failing a known header, a table's rows are named by its first column, if that holds words. */
static column_t *guess_id(const sheet_t *sheet, const roles_t *roles)
{
    if (!sheet->header_line || !sheet->rows || !sheet_width(sheet))
        return NULL;
    column_t *first = sheet_column(sheet, 0);
    double number;
    bool holds_words = first->header == 0 && first->keep == KEEP_LABELS &&
                       first->flaw.row == FID_NOWHERE &&
                       cell_read(labels_get(&first->labels, 0).text, &number) == CELL_WORD;
    return holds_words && !roles_is_named_as(sheet, roles, first, ROLES) ? first : NULL;
}

bool groups_choose_columns(const sheet_t *sheet, const settings_t *settings, roles_t *roles)
{
    if (settings->naming.header[ROLE_ID].bytes)
        return true;
    column_t *id = known_id(sheet, roles);
    if (!id && !roles->column[ROLE_STATISTIC])
        id = roles->column[ROLE_PARAMETER];
    roles->column[ROLE_ID] = id ? id : guess_id(sheet, roles);
    return true;
}

bool groups_number(groups_t *groups, const sheet_t *sheet, const settings_t *settings,
                   const roles_t *roles, fid_data_t *data)
{
    (void)settings;
    const column_t *column = roles->column[ROLE_GROUP];
    if (!column)
        return true;
    scope_t *scope = sheet->scope;
    size_t rows = data->rows, most = rows <= FID_MAX_GROUPS ? rows : FID_MAX_GROUPS + 1;
    if (!distinct_init(&groups->labels, scope, &column->labels, most) ||
        !buffer_reserve(&groups->group_of_row, scope, rows * sizeof(uint32_t)))
        return false;
    uint32_t *group = groups->group_of_row.data;
    for (size_t row = 0; row < rows; row++) {
        size_t index = column->origin == FROM_CONSTANT ? 0 : row;
        group[row] = FID_NO_GROUP;
        if (labels_get(&column->labels, index).text.length &&
            !distinct_number(&groups->labels, scope, index, &group[row]))
            return false;
        if (group[row] == FID_MAX_GROUPS) {
            refuse(scope, 422, "limit_exceeded", "A request may have at most %d groups.",
                   FID_MAX_GROUPS);
            return sheet_locate(sheet, column, row);
        }
    }
    data->group = group;
    data->groups = groups->labels.firsts.length / sizeof *group;
    return true;
}

label_t groups_label(const groups_t *groups, size_t group)
{
    const uint32_t *firsts = groups->labels.firsts.data;
    return labels_get(groups->labels.labels, firsts[group]);
}

void groups_free(groups_t *groups, scope_t *scope)
{
    buffer_free(&groups->group_of_row, scope);
    distinct_free(&groups->labels, scope);
}
