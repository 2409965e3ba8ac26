#include "form/screen.h"

#include "form/vectors.h"
#include "maths/chi_square.h"
#include "maths/vector.h"

#include <string.h>

static const fid_rule_t *rule_of(fid_column_id_t column, const fid_sense_t *sense)
{
    static const fid_rule_t chi_square_df = {0.01, FID_MAX_CHI_SQUARE_DF,
                                             "it must be from 0.01 to 10000", false, false};
    if (column == FID_COLUMN_DF && fid_form_is(sense->form, FID_FORM_SQUARED))
        return &chi_square_df;
    if (column == FID_COLUMN_STATISTIC && sense->other_meaning)
        return fid_column_rule(FID_COLUMN_CHISQ);
    return fid_column_rule(column == sense->estimate && sense->is_ratio ? FID_COLUMN_RATIO
                                                                        : column);
}

static inline bool obeys(const fid_rule_t *rule, double value)
{
    return (value >= rule->low) & (value <= rule->high) & (!rule->whole | (value == floor(value)));
}

FID_VECTORISED static bool all_obey(const fid_rule_t *rule, const double *values, size_t count)
{
    const fid_rule_t local = *rule;
    size_t obeying = 0;
    for (size_t i = 0; i < count; i++)
        obeying += obeys(&local, values[i]);
    return obeying == count;
}

/* Why a value that breaks its rule leaves its row out; 0 if it is an error. */
static unsigned excuse(const fid_rule_t *rule, fid_column_id_t id, double value)
{
    return isnan(value)                     ? FID_MARK_MISSING + id
           : isinf(value)                   ? FID_MARK_INFINITE + id
           : value == 0 && rule->skips_zero ? FID_MARK_ZERO + id
                                            : 0;
}

/* False if some value is neither right nor excused. */
static bool mark_column(const fid_data_t *data, fid_column_id_t id, const fid_rule_t *rule,
                        uint8_t *marks)
{
    fid_column_t column = data->columns[id];
    size_t width = fid_column_width(data, id), count = (column.constant ? 1 : data->rows) * width;
    if (all_obey(rule, column.values, count))
        return true;
    bool is_clean = true;
    for (size_t i = 0; i < count; i++) {
        if (obeys(rule, column.values[i]))
            continue;
        unsigned reason = excuse(rule, id, column.values[i]);
        is_clean &= reason != 0;
        if (id == FID_COLUMN_SELECTED) /* such a row is merely not selected */
            continue;
        for (size_t row = i / width; row < (column.constant ? data->rows : i / width + 1); row++)
            fid_mark(&marks[row], reason);
    }
    return is_clean;
}

/* A tool that could not fit a row may give it df = 0, so that is no error in a row that is left
 * out. */
static fid_status_t refuse_values(const fid_data_t *data, fid_column_id_t id,
                                  const fid_rule_t *rule, const uint8_t *marks, fid_error_t *error)
{
    for (size_t row = 0; row < data->rows; row++) {
        double value = fid_column_at(data->columns[id], row, NAN);
        if (!obeys(rule, value) && !excuse(rule, id, value) && !(id == FID_COLUMN_DF && marks[row]))
            return FID_FAIL_AT(error, FID_INVALID_VALUE, fid_column_names[id], row,
                               "`%s` is %.15g, but %s.", fid_column_names[id], value,
                               rule->accepts);
    }
    return FID_OK;
}

static void mark_withheld(const fid_data_t *data, const fid_sense_t *sense, uint8_t *marks)
{
    fid_columns_t columns = sense->p_columns;
    fid_column_id_t id = fid_columns_take(&columns);
    for (size_t row = 0; row < data->rows; row++)
        if (isnan(fid_column_at(data->columns[id], row, NAN)))
            fid_mark(&marks[row], FID_MARK_MISSING + id);
}

static fid_status_t screen_groups(const fid_data_t *data, uint8_t *marks, fid_error_t *error)
{
    for (size_t row = 0; row < data->rows; row++) {
        if (data->group[row] == FID_NO_GROUP)
            fid_mark(&marks[row], FID_MARK_NO_GROUP);
        else if (data->group[row] >= data->groups)
            return FID_FAIL_AT(error, FID_INVALID_VALUE, "group", row,
                               "`group` must be below the number of groups.");
    }
    return FID_OK;
}

static fid_status_t screen_controls(const fid_data_t *data, uint8_t *marks, fid_error_t *error)
{
    const uint32_t *control = data->control_row ? data->control_row : data->control_id;
    for (size_t row = 0; control && row < data->rows; row++) {
        if (control[row] >= data->rows)
            return FID_FAIL_AT(error, FID_INVALID_VALUE, "control", row,
                               "A row's control must be below the number of rows.");
        if (data->control_row && marks[control[row]])
            fid_mark(&marks[row], FID_MARK_NO_CONTROL);
    }
    return FID_OK;
}

fid_status_t fid_screen_flawed(const fid_data_t *data, fid_columns_t columns, fid_error_t *error)
{
    fid_columns_t flawed = columns & data->flawed;
    if (!flawed)
        return FID_OK;
    const char *name = fid_column_names[fid_columns_take(&flawed)];
    return FID_FAIL(error, FID_INVALID_VALUE, name, "`%s` has cells that could not be read.", name);
}

fid_status_t fid_screen_rows(const fid_data_t *data, const fid_sense_t *sense,
                             fid_columns_t columns, uint8_t *marks, fid_error_t *error)
{
    memset(marks, 0, data->rows);
    fid_columns_t unclean = 0;
    for (fid_column_id_t id = 0; id < FID_COLUMN_KINDS; id++)
        if (columns & FID_BIT(id) && !mark_column(data, id, rule_of(id, sense), marks))
            unclean |= FID_BIT(id);
    if (sense->p_is_withheld)
        mark_withheld(data, sense, marks);
    while (unclean) {
        fid_column_id_t id = fid_columns_take(&unclean);
        FID_TRY(refuse_values(data, id, rule_of(id, sense), marks, error));
    }
    if (data->group)
        FID_TRY(screen_groups(data, marks, error));
    return fid_form_is(sense->form, FID_FORM_ARMS) ? screen_controls(data, marks, error) : FID_OK;
}

fid_status_t fid_screen_faults(const fid_data_t *data, const fid_sense_t *sense,
                               const uint8_t *marks, fid_error_t *error)
{
    uint8_t worst = 0;
    for (size_t row = 0; row < data->rows; row++)
        worst = marks[row] > worst ? marks[row] : worst;
    if (worst < FID_FAULTS)
        return FID_OK;
    size_t row = 0;
    while (marks[row] < FID_FAULTS)
        row++;
    uint8_t fault = marks[row];
    fid_column_id_t id = fid_fault_column(fault);
    if (id == FID_COLUMN_KINDS)
        id = sense->form->column;
    if (data->control_row && fid_column_of_arm(id) != id) {
        id = fid_column_of_arm(id);
        row = data->control_row[row];
    }
    return FID_FAIL_AT(error, FID_INVALID_VALUE, fid_column_names[id], row, "%s",
                       fid_skip_reason(fault));
}
