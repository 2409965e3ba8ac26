#include "request/values.h"

#include "request/checks.h"
#include "request/level.h"

#include <math.h>

static const note_t *end_of_notes(const column_t *column)
{
    const note_t *notes = column->notes.data;
    return notes ? notes + column->notes.length / sizeof *notes : NULL;
}

static void flag(column_t *column, size_t row, const char *complaint)
{
    column_set_flaw(column, row, text_of(""), complaint);
}

static bool has_kind(const column_t *column, cell_kind_t kind)
{
    return column && column->first_row[kind] != FID_NOWHERE;
}

static bool is_p(role_t role)
{
    return role == ROLE(P) || role == ROLE(ADJUSTED_P);
}

static bool is_count(role_t role)
{
    return role == ROLE(SUCCESSES) || role == ROLE(TRIALS) || role == ROLE(N) ||
           role == ROLE(CONTROL_SUCCESSES) || role == ROLE(CONTROL_TRIALS) ||
           role == ROLE(CONTROL_N) || role == ROLE(OBSERVED) || role == ROLE_COUNT_OF_ROWS;
}

/* ---- Commas ---- */

static bool any_has(const roles_t *roles, cell_kind_t kind)
{
    bool found = false;
    for (role_t role = 0; role < ROLE_ID; role++)
        found |= has_kind(roles->column[role], kind);
    return found;
}

static void read_as_thousands(column_t *column)
{
    double *numbers = column->numbers.data;
    for (const note_t *note = column->notes.data; note != end_of_notes(column); note++)
        if (note->kind == CELL_DOUBTFUL_COMMA)
            numbers[note->row] = rint(1000 * numbers[note->row]);
    column->first_row[CELL_DOUBTFUL_COMMA] = FID_NOWHERE;
}

/* 1,234 has decimals if the table shows that its commas do, and then 1.234 is in doubt. It has
 * thousands if another number shows that, or if it is a count. */
static void settle_commas(const sheet_t *sheet, const roles_t *roles)
{
    bool has_commas = any_has(roles, CELL_COMMA) || any_has(roles, CELL_DOUBTFUL_COMMA);
    bool are_decimal = any_has(roles, CELL_COMMA) || sheet->expects_decimal_comma;
    bool are_thousands = any_has(roles, CELL_GROUPED);
    for (role_t role = 0; role < ROLE_ID; role++) {
        column_t *column = roles->column[role];
        if (!column)
            continue;
        bool counts = is_count(role) && column != roles->column[ROLE_RATE];
        if (are_decimal && (has_commas || counts))
            flag(
                column, column->first_row[CELL_DOUBTFUL_POINT],
                "has a number such as 1.234, whose point, beside decimal commas, may mark decimals "
                "or thousands. Write all numbers with a decimal point, and no separator of "
                "thousands");
        if (!has_kind(column, CELL_DOUBTFUL_COMMA) || (are_decimal && !are_thousands))
            continue;
        if (!are_decimal && (are_thousands || counts))
            read_as_thousands(column);
        flag(column, column->first_row[CELL_DOUBTFUL_COMMA],
             "has a number such as 1,234, whose comma may mark decimals or thousands. Write all "
             "numbers with a decimal point, and no separator of thousands");
    }
}

/* ---- Units ---- */

static void check_whole_unit(column_t *column)
{
    const double *numbers = column->numbers.data;
    size_t filled = 0;
    for (size_t row = 0; row < column->rows; row++)
        filled += fabs(numbers[row]) > 0;
    if (filled > column->with_unit)
        flag(column, column->unit_row, "has a % or currency sign in some rows, but not in all");
}

static void settle_units(const roles_t *roles)
{
    static const role_t alike[][2] = {
        {ROLE(SE), ROLE(ESTIMATE)},       {ROLE(CI_LOWER), ROLE(ESTIMATE)},
        {ROLE(CI_UPPER), ROLE(ESTIMATE)}, {ROLE(VARIANCE), ROLE(ESTIMATE)},
        {ROLE(SD), ROLE(MEAN)},           {ROLE(CONTROL_MEAN), ROLE(MEAN)},
        {ROLE(CONTROL_SD), ROLE(MEAN)}};
    fid_columns_t measured = 0;
    for (size_t i = 0; i < COUNT_OF(alike); i++) {
        column_t *column = roles->column[alike[i][0]];
        const column_t *model = roles->column[alike[i][1]];
        measured |= FID_BIT(alike[i][0]) | FID_BIT(alike[i][1]);
        /* Only a % changes the size of a number. */
        if (column && model && (column->unit == '%') != (model->unit == '%'))
            flag(column, column->rows,
                 "and its estimate or mean should both have a % sign, or neither");
    }
    for (role_t role = 0; role < ROLE_INTERVAL; role++) {
        column_t *column = roles->column[role];
        if (!column || !column->unit)
            continue;
        check_whole_unit(column);
        if ((is_p(role) || column == roles->column[ROLE_RATE]) && column->unit == '%')
            for (size_t row = 0; row < column->rows; row++)
                ((double *)column->numbers.data)[row] /= 100;
        else if (!(measured & FID_BIT(role)))
            flag(column, column->unit_row, "has a % or currency sign, which it cannot have");
    }
}

static bool header_says_percent(text_t header)
{
    return header.length && memchr(header.bytes, '%', header.length);
}

/* Under "CTR %", a spreadsheet may save 0.5% as 0.5 or as 0.005. Only a rate above 1 tells. */
static void read_as_percent(column_t *rate)
{
    double *numbers = rate->numbers.data;
    bool is_sure = false;
    for (size_t row = 0; row < rate->rows; row++) {
        is_sure |= numbers[row] > 1;
        numbers[row] /= 100;
    }
    if (!is_sure)
        flag(rate, rate->rows,
             "comes from a rate whose header has a %, but whose numbers may be fractions. Write "
             "the % sign in the cells, or send fractions under a header without it");
}

/* Turns a rate into the nearest count, where it stands for one. */
static void count_successes(const sheet_t *sheet, const roles_t *roles)
{
    column_t *rate = roles->column[ROLE_RATE];
    const column_t *trials = roles->column[ROLE(TRIALS)];
    if (!rate || !trials || rate != roles->column[ROLE(SUCCESSES)])
        return;
    double *numbers = rate->numbers.data;
    const double *sizes = trials->numbers.data;
    if (!rate->unit && header_says_percent(sheet_header(sheet, rate)))
        read_as_percent(rate);
    for (size_t row = 0; row < rate->rows; row++) {
        if (numbers[row] < 0 || numbers[row] > 1)
            flag(rate, row, "comes from a rate, which must be from 0 to 1, or have a % sign");
        numbers[row] = rint(numbers[row] * sizes[trials->origin == FROM_CONSTANT ? 0 : row]);
    }
}

/* ---- Limits ---- */

static bool holds_limits(const column_t *column)
{
    return has_kind(column, CELL_LIMITS) || has_kind(column, CELL_WITH_LIMITS);
}

static alias_t alias_of(const sheet_t *sheet, const column_t *column)
{
    return alias_find(sheet_header(sheet, column));
}

static void fill(const sheet_t *sheet, roles_t *roles, role_t role, column_t *column)
{
    if (!roles->column[role] && !sheet->naming->header[role].bytes)
        roles->column[role] = column;
}

/* Gives their roles to limits that share a cell, or that share a header, as "[95% Conf." and
 * "Interval]" do. */
static void place_limits(const sheet_t *sheet, roles_t *roles)
{
    column_t **column = roles->column, *interval = column[ROLE_INTERVAL];
    if (interval && !holds_limits(interval)) {
        bool is_upper = column[ROLE(CI_LOWER)];
        fill(sheet, roles, is_upper ? ROLE(CI_UPPER) : ROLE(CI_LOWER), interval);
        if (!is_upper && roles->rival[ROLE_INTERVAL] &&
            roles->rival[ROLE_INTERVAL]->keep == KEEP_NUMBERS)
            fill(sheet, roles, ROLE(CI_UPPER), roles->rival[ROLE_INTERVAL]);
        if (interval->flaw.row == FID_NOWHERE || alias_of(sheet, interval).qualified == ROLE_NONE)
            interval = NULL;
    }
    if (interval && !has_kind(interval, CELL_LIMITS) && !column[ROLE(ESTIMATE)] &&
        !column[ROLE(RATIO)])
        fill(sheet, roles,
             alias_of(sheet, interval).qualified == ROLE(RATIO) ? ROLE(RATIO) : ROLE(ESTIMATE),
             interval);
    column_t *packed = holds_limits(column[ROLE(ESTIMATE)]) ? column[ROLE(ESTIMATE)]
                       : holds_limits(column[ROLE(RATIO)])  ? column[ROLE(RATIO)]
                                                            : interval;
    for (role_t role = ROLE(CI_LOWER); packed && role <= ROLE(CI_UPPER); role++) {
        fill(sheet, roles, role, packed);
        if (column[role] == interval && holds_limits(interval))
            roles->rival[role] = roles->rival[ROLE_INTERVAL];
    }
}

static bool unpack_limits(values_t *values, const sheet_t *sheet, const roles_t *roles,
                          fid_data_t *data)
{
    const column_t *column = roles->column[ROLE(CI_LOWER)];
    if (column != roles->column[ROLE(CI_UPPER)] || !holds_limits(column))
        return true;
    size_t rows = column->rows;
    if (!buffer_reserve(&values->limits, sheet->scope, 2 * rows * sizeof(double)))
        return false;
    double *limits = values->limits.data;
    for (size_t i = 0; i < 2 * rows; i++)
        limits[i] = NAN;
    for (const note_t *note = column->notes.data; note != end_of_notes(column); note++)
        if (note->kind >= CELL_LIMITS) {
            limits[note->row] = note->more[0];
            limits[rows + note->row] = note->more[1];
        }
    data->columns[FID_COLUMN_CI_LOWER].values = limits;
    data->columns[FID_COLUMN_CI_UPPER].values = limits + rows;
    return true;
}

/* ---- p ---- */

static bool read_p(values_t *values, const sheet_t *sheet, const roles_t *roles, fid_data_t *data)
{
    const column_t *column = roles->column[ROLE(P)];
    if (!column)
        return true;
    const double *p = column->numbers.data;
    for (const note_t *note = column->notes.data; note != end_of_notes(column); note++)
        if (note->kind == CELL_BOUND && p[note->row] <= 0.5)
            data->p_bound = fmax(data->p_bound, p[note->row]);
    if (!has_kind(column, CELL_TINY) || roles->column[ROLE(NEG_LOG10_P)])
        return true;
    if (!buffer_reserve(&values->neg_log10_p, sheet->scope, column->rows * sizeof(double)))
        return false;
    double *neg_log = values->neg_log10_p.data, most = 0;
    for (const note_t *note = column->notes.data; note != end_of_notes(column); note++)
        most = note->kind == CELL_TINY ? fmax(most, note->more[0]) : most;
    /* The core reads these only where p has underflowed. A plain 0 ranks with the smallest. */
    for (size_t row = 0; row < column->rows; row++)
        neg_log[row] = p[row] == 0 ? most : p[row] < 1e-299 ? -log10(fabs(p[row])) : 0;
    for (const note_t *note = column->notes.data; note != end_of_notes(column); note++)
        if (note->kind == CELL_TINY)
            neg_log[note->row] = note->more[0];
    data->columns[FID_COLUMN_NEG_LOG10_P] =
        (fid_column_t){neg_log, column->origin == FROM_CONSTANT};
    data->named |= data->named & FID_BIT(FID_COLUMN_P) ? FID_BIT(FID_COLUMN_NEG_LOG10_P) : 0;
    return true;
}

/* Tools that write "log10p" differ on its sign. */
static void settle_log_p(const sheet_t *sheet, const column_t *column)
{
    if (!column || header_mentions(sheet_header(sheet, column), "neg minus mlog"))
        return;
    double *numbers = column->numbers.data;
    for (size_t row = 0; row < column->rows; row++)
        if (numbers[row] > 0)
            return;
    for (size_t row = 0; row < column->rows; row++)
        numbers[row] = 0 - numbers[row];
}

/* ---- Every role ---- */

/* They were kept as 1 and 0, and must not be heard as witnesses. */
static void blank_truths(column_t *column)
{
    double *numbers = column->numbers.data;
    for (size_t row = column->first_row[CELL_TRUTH]; row < column->rows; row++)
        numbers[row] = numbers[row] == 0 || numbers[row] == 1 ? NAN : numbers[row];
    flag(column, column->first_row[CELL_TRUTH],
         "has a word for true or false, which is not a plain number");
}

static void check_kinds(role_t role, column_t *column, size_t dimension)
{
    bool is_effect = role == ROLE(ESTIMATE) || role == ROLE(RATIO);
    bool is_limit = role == ROLE(CI_LOWER) || role == ROLE(CI_UPPER);
    if (!is_p(role))
        flag(column, column->first_row[CELL_BOUND], "has a bound, which only a p can be");
    if (role != ROLE(SELECTED))
        blank_truths(column);
    if (!is_limit)
        flag(column, column->first_row[CELL_LIMITS], "has a range where one number should be");
    if (!is_limit && !is_effect)
        flag(column, column->first_row[CELL_WITH_LIMITS], "has limits, which only an estimate can");
    cell_shape_t shape = column->shape;
    if (role == ROLE(COVARIANCE) ? !shape.is_matrix || shape.width != dimension * dimension
        : role == ROLE(ESTIMATE) ? shape.is_matrix
                                 : shape.width > 0)
        flag(column, column->rows,
             "has the wrong shape. Columns hold one number a row, but `estimate` may hold vectors "
             "of d numbers, with a d by d matrix in `covariance`");
}

bool values_read(values_t *values, const sheet_t *sheet, roles_t *roles, fid_data_t *data)
{
    place_limits(sheet, roles);
    if (!level_read(sheet, roles, &data->ci_level))
        return false;
    checks_doubt_se(sheet, roles);
    settle_commas(sheet, roles);
    settle_units(roles);
    count_successes(sheet, roles);
    settle_log_p(sheet, roles->column[ROLE(NEG_LOG10_P)]);
    data->dimension =
        roles->column[ROLE(ESTIMATE)] ? roles->column[ROLE(ESTIMATE)]->shape.width : 0;
    for (role_t role = 0; role < ROLE_INTERVAL; role++) {
        column_t *column = roles->column[role];
        if (!column)
            continue;
        check_kinds(role, column, data->dimension);
        bool is_sound = checks_is_sound(roles, role);
        bool is_wide = role == ROLE(COVARIANCE) || (role == ROLE(ESTIMATE) && data->dimension);
        if (!is_sound && is_wide) /* the core could not even look at it */
            return checks_refuse_unsound(sheet, roles, role);
        data->columns[role] = (fid_column_t){column->numbers.data, column->origin == FROM_CONSTANT};
        data->flawed |= is_sound ? 0 : FID_BIT(role);
        data->named |= sheet->naming->header[role].length ? FID_BIT(role) : 0;
    }
    data->named |= sheet->naming->header[ROLE_INTERVAL].length ? FID_BIT(FID_COLUMN_CI_LOWER) : 0;
    return unpack_limits(values, sheet, roles, data) && read_p(values, sheet, roles, data);
}

void values_free(values_t *values, scope_t *scope)
{
    buffer_free(&values->limits, scope);
    buffer_free(&values->neg_log10_p, scope);
}
