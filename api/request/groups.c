#include "request/groups.h"

#include "request/ids.h"
#include "request/stack.h"

static bool join_groups(groups_t *groups, sheet_t *sheet, const header_list_t *list, roles_t *roles)
{
    listed_t parts = {0};
    bool is_joined = listed_open(&parts, sheet, list, "group_column") &&
                     listed_join(&parts, sheet, &groups->joined, &groups->joined_header);
    listed_free(&parts, sheet->scope);
    roles->column[ROLE_GROUP] = &groups->joined;
    return is_joined;
}

bool groups_choose_columns(groups_t *groups, sheet_t *sheet, const settings_t *settings,
                           roles_t *roles)
{
    const naming_t *naming = &settings->naming;
    if (!listed_open(&groups->kept, sheet, &naming->kept, "keep"))
        return false;
    if (!naming->header[ROLE_ID].bytes)
        roles->column[ROLE_ID] = ids_choose(sheet, roles);
    if (naming->groups.count > 1)
        return join_groups(groups, sheet, &naming->groups, roles);
    /* Against one stored fit, each row is scored on its own. */
    if (naming->header[ROLE_GROUP].bytes || roles->column[ROLE_GROUP] || settings->core.fit)
        return true;
    bool is_clear = stack_find(sheet, roles, &roles->column[ROLE_GROUP]);
    groups->is_stacked = roles->column[ROLE_GROUP] != NULL;
    return is_clear;
}

bool groups_number(groups_t *groups, const sheet_t *sheet, const roles_t *roles, fid_data_t *data)
{
    if (!listed_check_rows(&groups->kept, sheet, data->rows))
        return false;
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
    listed_free(&groups->kept, scope);
    column_free(&groups->joined, scope);
    buffer_free(&groups->joined_header, scope);
    distinct_free(&groups->labels, scope);
}
