#include "request/dataset.h"

#include "request/checks.h"

#include <math.h>

/* ---- Shape ---- */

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
    static const double no_values[1];
    dataset->sheet = sheet;
    dataset->settings = settings;
    if (!roles_assign(sheet, &dataset->roles) ||
        !groups_choose_columns(&dataset->groups, sheet, settings, &dataset->roles) ||
        !convert_columns(dataset))
        return false;
    recognise_shared_matrix(dataset->roles.column[ROLE_COVARIANCE]);
    for (fid_column_id_t id = 0; id < FID_COLUMN_KINDS; id++) {
        const column_t *column = dataset->roles.column[roles_source(&dataset->roles, id)];
        if (column)
            dataset->data.columns[id] = (fid_column_t){
                column->rows ? column->numbers.data : no_values, column->origin == FROM_CONSTANT};
        if (column && id == FID_COLUMN_ESTIMATE)
            dataset->data.dimension = column->shape.width;
    }
    return count_rows(dataset);
}

/* ---- Values ---- */

/* Turns odds ratios into their logs, and variances into standard errors. */
static bool transform(const dataset_t *dataset, role_t role)
{
    const column_t *column = dataset->roles.column[role];
    double *values = column->numbers.data;
    for (size_t row = 0; row < column->rows; row++) {
        if (values[row] < 0) {
            refuse(dataset->sheet->scope, 422, "invalid_value",
                   "`%s` cannot be negative, but is %g.", role_names[role], values[row]);
            return sheet_locate(dataset->sheet, column, row);
        }
        values[row] = role == ROLE_VARIANCE ? sqrt(values[row]) : log(values[row]);
    }
    return true;
}

/* A column that is not needed may still serve the core as a check, if it is sound. A spare t or
 * z does not. */
static bool check_numbers(dataset_t *dataset, fid_columns_t needed)
{
    for (fid_column_id_t id = 0; id < FID_COLUMN_KINDS; id++) {
        role_t role = roles_source(&dataset->roles, id);
        bool is_needed = needed & FID_BIT(id), stands_in = role != (role_t)id;
        if (!dataset->roles.column[role])
            continue;
        if (is_needed && !checks_is_sound(dataset, role))
            return checks_refuse_unsound(dataset, role);
        if (!is_needed &&
            (stands_in || role == ROLE_T || role == ROLE_Z || !checks_is_sound(dataset, role)))
            dataset->data.columns[id].values = NULL;
        else if (stands_in && !transform(dataset, role))
            return false;
    }
    return checks_decimal_marks(dataset);
}

/* Frees the columns that nothing will read, before the core takes its share of memory. */
static void release_unused(const dataset_t *dataset)
{
    for (size_t i = 0; i < sheet_width(dataset->sheet); i++) {
        column_t *column = sheet_column(dataset->sheet, i);
        bool is_used = column->origin == FROM_INDEX || column == dataset->roles.column[ROLE_ID] ||
                       column == dataset->roles.column[ROLE_GROUP];
        for (fid_column_id_t id = 0; column->numbers.data && id < FID_COLUMN_KINDS; id++)
            is_used |= dataset->data.columns[id].values == column->numbers.data;
        if (!is_used)
            column_free(column, dataset->sheet->scope);
    }
}

bool dataset_complete(dataset_t *dataset, const fid_options_t *options)
{
    const sheet_t *sheet = dataset->sheet;
    fid_columns_t needed = fid_columns_needed(&dataset->data, options);
    bool is_empty = !sheet->rows && !labels_count(&sheet->headers);
    if (is_empty || (!dataset->data.rows && (needed || !sheet->header_line)))
        return refuse(sheet->scope, 422, "no_rows", "The request has no rows. Send at least one.");
    if (!needed)
        return checks_refuse_no_columns(dataset);
    for (role_t role = ROLE_ID; role <= ROLE_GROUP; role++)
        if (dataset->roles.column[role] && !checks_is_sound(dataset, role))
            return checks_refuse_unsound(dataset, role);
    if (!checks_last_row(dataset) || !check_numbers(dataset, needed))
        return false;
    if (!groups_number(&dataset->groups, sheet, dataset->settings, &dataset->roles, &dataset->data))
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
    groups_free(&dataset->groups, scope);
}

bool dataset_refuse(const dataset_t *dataset, const fid_error_t *error)
{
    const sheet_t *sheet = dataset->sheet;
    refuse(sheet->scope, 422, fid_status_code(error->status), "%s", error->detail);
    if (error->group != FID_NOWHERE && dataset->data.group)
        refusal_add(sheet->scope, " This is in the group \"%.*s\".",
                    SHOWN(dataset_group_label(dataset, error->group).text));
    if (error->status == FID_MISSING_COLUMN)
        sheet_list_headers(sheet);
    int id = error->subject ? text_find(text_of(error->subject), fid_column_names) : -1;
    if (id < 0 && error->row == FID_NOWHERE)
        return false;
    role_t role = id < 0 ? ROLE_ID : roles_source(&dataset->roles, (fid_column_id_t)id);
    return sheet_locate(sheet, id < 0 ? NULL : dataset->roles.column[role], error->row);
}
