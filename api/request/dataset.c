#include "request/dataset.h"

#include "request/arms.h"
#include "request/checks.h"

static bool convert_columns(dataset_t *dataset)
{
    scope_t *scope = dataset->sheet->scope;
    for (role_t role = 0; role < ROLES; role++) {
        column_t *column = dataset->roles.column[role];
        if (!column || role_takes_labels(role) == (column->keep == KEEP_LABELS))
            continue;
        if (!buffer_reserve(&dataset->converted, scope, ROLES * sizeof *column))
            return false;
        column_t *copy = buffer_extend(&dataset->converted, scope, sizeof *copy);
        dataset->roles.column[role] = copy;
        if (!column_convert(column, scope, role_takes_labels(role) ? KEEP_LABELS : KEEP_NUMBERS,
                            copy))
            return false;
    }
    return true;
}

/* "covariance": [[1, 0], [0, 1]] was read as two rows of vectors, and is one matrix for all rows.
 */
static void recognise_shared_matrix(column_t *covariance)
{
    if (!covariance || covariance->origin != FROM_ARRAY || covariance->shape.is_matrix ||
        !covariance->rows || covariance->rows != covariance->shape.width)
        return;
    covariance->origin = FROM_CONSTANT;
    covariance->shape = (cell_shape_t){covariance->rows * covariance->rows, true};
    covariance->rows = 1;
}

static bool count_rows(dataset_t *dataset)
{
    const sheet_t *sheet = dataset->sheet;
    const column_t *first = NULL;
    for (role_t role = 0; role < ROLES; role++) {
        const column_t *column = dataset->roles.column[role];
        if (!column || column->origin == FROM_CONSTANT)
            continue;
        first = first ? first : column;
        if (column->rows == first->rows)
            continue;
        refuse(sheet->scope, 422, "unequal_lengths",
               "\"%.*s\" has %zu values, but \"%.*s\" has %zu. Give one for each row, with null "
               "where it is missing, or a single value without brackets for all rows.",
               SHOWN(sheet_header(sheet, column)), column->rows, SHOWN(sheet_header(sheet, first)),
               first->rows);
        return sheet_locate(sheet, column, FID_NOWHERE);
    }
    dataset->data.rows = first ? first->rows : sheet->rows ? sheet->rows : 1;
    return true;
}

bool dataset_open(dataset_t *dataset, sheet_t *sheet, const settings_t *settings)
{
    roles_t *roles = &dataset->roles;
    dataset->sheet = sheet;
    dataset->settings = settings;
    if (!roles_assign(sheet, roles) || !arms_choose_columns(sheet, settings, roles) ||
        !groups_choose_columns(&dataset->groups, sheet, settings, roles))
        return false;
    arms_settle_experiment(sheet, roles);
    if (!convert_columns(dataset))
        return false;
    recognise_shared_matrix(roles->column[ROLE(COVARIANCE)]);
    return count_rows(dataset);
}

/* Frees the columns that nothing will read, before the core takes its share of memory. */
static void release_unused(const dataset_t *dataset)
{
    const sheet_t *sheet = dataset->sheet;
    for (size_t i = 0; i < sheet_width(sheet); i++) {
        column_t *column = sheet_column(sheet, i);
        bool is_used = column->origin == FROM_INDEX;
        for (role_t role = 0; role < ROLES; role++)
            is_used |= dataset->roles.column[role] == column;
        if (!is_used)
            column_free(column, sheet->scope);
    }
}

bool dataset_complete(dataset_t *dataset, const fid_options_t *options)
{
    const sheet_t *sheet = dataset->sheet;
    roles_t *roles = &dataset->roles;
    bool has_numbers = false, is_empty = !sheet->rows && !labels_count(&sheet->headers);
    for (role_t role = 0; role < ROLE_ID; role++)
        has_numbers |= roles->column[role] != NULL;
    if (is_empty || (!dataset->data.rows && (has_numbers || !sheet->header_line)))
        return refuse(sheet->scope, 422, "no_rows", "The request has no rows. Send at least one.");
    if (!has_numbers) {
        dataset->lacking = role_names[ROLE(ESTIMATE)];
        return checks_refuse_lacking(sheet, roles, ROLE(ESTIMATE), "");
    }
    for (role_t role = ROLE_ID; role < ROLES; role++)
        if (roles->column[role] && !checks_is_sound(roles, role))
            return checks_refuse_unsound(sheet, roles, role);
    if (!values_read(&dataset->values, sheet, roles, &dataset->data) ||
        !checks_last_row(sheet, roles) || !checks_scale(sheet, roles, options->scale) ||
        !groups_number(&dataset->groups, sheet, roles, &dataset->data) ||
        !arms_pair(&dataset->controls, sheet, dataset->settings, roles, &dataset->data))
        return false;
    release_unused(dataset);
    return true;
}

void dataset_free(dataset_t *dataset)
{
    if (!dataset->sheet)
        return;
    scope_t *scope = dataset->sheet->scope;
    column_t *copies = dataset->converted.data;
    for (size_t i = 0; i < dataset->converted.length / sizeof *copies; i++)
        column_free(&copies[i], scope);
    buffer_free(&dataset->converted, scope);
    buffer_free(&dataset->controls, scope);
    values_free(&dataset->values, scope);
    groups_free(&dataset->groups, scope);
}

bool dataset_refuse(dataset_t *dataset, const fid_error_t *error)
{
    const sheet_t *sheet = dataset->sheet;
    const roles_t *roles = &dataset->roles;
    int id = error->subject ? text_find(text_of(error->subject), fid_column_names) : -1;
    const column_t *column = id < 0 ? NULL : roles->column[id];
    if (column && error->status == FID_INVALID_VALUE && !checks_is_sound(roles, (role_t)id))
        return checks_refuse_unsound(sheet, roles, (role_t)id);
    if (id >= 0 && !column && error->status == FID_MISSING_COLUMN) {
        dataset->lacking = error->subject;
        return checks_refuse_lacking(sheet, roles, (role_t)id, error->detail);
    }
    refuse(sheet->scope, 422, fid_status_code(error->status), "%s", error->detail);
    if (error->group != FID_NOWHERE && dataset->data.group)
        refusal_add(sheet->scope, " This is in the group \"%.*s\".",
                    SHOWN(dataset_group_label(dataset, error->group).text));
    if (error->status == FID_MISSING_COLUMN || strstr(error->detail, "_column`"))
        sheet_list_headers(sheet);
    return (id >= 0 || error->row != FID_NOWHERE) && sheet_locate(sheet, column, error->row);
}
