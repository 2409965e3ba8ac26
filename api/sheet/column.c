#include "sheet/column.h"

#include "base/bounds.h"
#include "number.h"

#include <math.h>
#include <stdio.h>

static const char not_a_number[] =
    "is not a plain number. Remove any unit or note, and write NA or null for a missing value";
static const char other_shape[] = "does not have the shape of the rows before it";

void column_init(column_t *column, size_t header, origin_t origin, keep_t keep)
{
    *column = (column_t){.header = header, .origin = origin, .keep = keep, .flaw.row = FID_NOWHERE};
    for (cell_kind_t kind = 0; kind < CELL_KINDS; kind++)
        column->first_row[kind] = FID_NOWHERE;
}

void column_free(column_t *column, scope_t *scope)
{
    buffer_free(&column->numbers, scope);
    buffer_free(&column->notes, scope);
    labels_free(&column->labels, scope);
}

static bool add_missing(column_t *column, scope_t *scope)
{
    column->rows++;
    if (column->keep == KEEP_NOTHING)
        return true;
    if (column->keep == KEEP_LABELS)
        return labels_add(&column->labels, scope, NULL_LABEL);
    size_t width = column->shape.width ? column->shape.width : 1;
    double *numbers = buffer_extend(&column->numbers, scope, width * sizeof *numbers);
    for (size_t i = 0; numbers && i < width; i++)
        numbers[i] = NAN;
    return numbers != NULL;
}

bool column_pad(column_t *column, scope_t *scope, size_t rows)
{
    if (column->keep == KEEP_NOTHING && column->rows < rows)
        column->rows = rows;
    while (column->rows < rows)
        if (!add_missing(column, scope))
            return false;
    return true;
}

void column_set_flaw(column_t *column, size_t row, text_t text, const char *complaint)
{
    if (row == FID_NOWHERE || column->flaw.row != FID_NOWHERE)
        return;
    column->flaw.row = row;
    column->flaw.complaint = complaint;
    (void)snprintf(column->flaw.text, sizeof column->flaw.text, "%.*s", SHOWN(text));
}

static bool add_flaw(column_t *column, scope_t *scope, text_t text, const char *complaint)
{
    column_set_flaw(column, column->rows, text, complaint);
    return add_missing(column, scope);
}

static bool add_label(column_t *column, scope_t *scope, label_t label)
{
    if (label.text.length > MAX_LABEL_BYTES)
        return add_flaw(column, scope, label.text, "is longer than the limit of 1024 bytes");
    if (label.kind == LABEL_STRING && !text_is_utf8(label.text))
        return add_flaw(column, scope, label.text,
                        "is not UTF-8. Save the file as UTF-8, or name its encoding, as in "
                        "Content-Type: text/csv; charset=windows-1252");
    column->rows++;
    return labels_add(&column->labels, scope, label);
}

static bool add_cell(column_t *column, scope_t *scope, text_t text)
{
    cell_t cell;
    cell_kind_t kind = cell_parse(text, &cell);
    if (kind == CELL_MISSING)
        return add_missing(column, scope);
    if (kind == CELL_WORD)
        return add_flaw(column, scope, text, not_a_number);
    if (column->shape.width)
        return add_flaw(column, scope, text, other_shape);
    if (cell.unit != column->unit && cell.value != 0 && column->unit)
        return add_flaw(column, scope, text, "does not have the unit of the rows before it");
    if (cell.unit) {
        column->unit_row = column->unit ? column->unit_row : column->rows;
        column->unit = column->unit ? column->unit : cell.unit;
        column->with_unit += cell.value != 0;
    }
    if (column->first_row[kind] == FID_NOWHERE)
        column->first_row[kind] = column->rows;
    if (kind >= CELL_DOUBTFUL_COMMA) {
        note_t note = {.row = column->rows, .kind = kind};
        size_t extras = kind >= CELL_LIMITS ? 2 : kind == CELL_TINY;
        memcpy(note.more, cell.more, extras * sizeof *note.more);
        if (!buffer_append(&column->notes, scope, &note, sizeof note))
            return false;
    }
    return column_add_number(column, scope, cell.value);
}

bool column_add_text(column_t *column, scope_t *scope, text_t text)
{
    return column->keep == KEEP_LABELS ? add_label(column, scope, label_of_string(text))
                                       : add_cell(column, scope, text);
}

static bool holds_only_missing(const column_t *column)
{
    const double *numbers = column->numbers.data;
    for (size_t i = 0; i < column->rows; i++)
        if (!isnan(numbers[i]))
            return false;
    return true;
}

bool column_has_numbers(const column_t *column)
{
    if (column->keep == KEEP_LABELS)
        return !labels_are_words(&column->labels);
    if (column->first_row[CELL_TRUTH] != FID_NOWHERE)
        return column->first_row[CELL_NUMBER] != FID_NOWHERE;
    return column->keep != KEEP_NOTHING &&
           (column->shape.width || column->notes.length || !holds_only_missing(column));
}

bool column_is_unset(const column_t *column)
{
    return column->origin == FROM_CONSTANT && column->flaw.row == FID_NOWHERE &&
           (column->keep == KEEP_LABELS ? labels_get(&column->labels, 0).kind == LABEL_NULL
                                        : !column_has_numbers(column));
}

/* The first vector gives the column its shape, and widens the missing cells before it. */
static bool add_vector(column_t *column, scope_t *scope, const value_t *value)
{
    if (!column->shape.width && column->flaw.row == FID_NOWHERE && holds_only_missing(column)) {
        size_t rows = column->rows;
        if (rows * value->shape.width > MAX_ITEM_VALUES)
            return add_flaw(column, scope, value->text, "comes after too many missing rows");
        column->shape = value->shape;
        column->rows = column->numbers.length = 0;
        if (!column_pad(column, scope, rows))
            return false;
    }
    if (column->shape.width != value->shape.width ||
        column->shape.is_matrix != value->shape.is_matrix)
        return add_flaw(column, scope, value->text, other_shape);
    column->rows++;
    return buffer_append(&column->numbers, scope, value->vector,
                         value->shape.width * sizeof *value->vector);
}

/* A whole number from 2^53 up is likely an id, whose last digits a double would lose. */
static bool needs_label(const value_t *value)
{
    return value->kind == VALUE_STRING || value->kind == VALUE_BOOLEAN ||
           (value->kind == VALUE_NUMBER && fabs(value->number) >= 0x1p53);
}

static bool turn_to_labels(column_t *column, scope_t *scope)
{
    column_t copy;
    bool converted = column_convert(column, scope, KEEP_LABELS, &copy);
    column_free(column, scope);
    *column = copy;
    return converted;
}

bool column_add(column_t *column, scope_t *scope, const value_t *value)
{
    if (column->keep == KEEP_NOTHING || value->kind == VALUE_NULL)
        return add_missing(column, scope);
    if (column->keep == KEEP_EITHER && !column->shape.width && needs_label(value) &&
        !turn_to_labels(column, scope))
        return false;
    if (value->kind == VALUE_STRING)
        return column_add_text(column, scope, value->text);
    if (column->keep == KEEP_LABELS)
        return value->kind == VALUE_NUMBER || value->kind == VALUE_BOOLEAN
                   ? add_label(column, scope, (label_t){LABEL_LITERAL, value->text})
                   : add_flaw(column, scope, value->text, "is neither a string nor a number");
    if (value->kind == VALUE_BOOLEAN || (value->kind == VALUE_NUMBER && value->number == 0))
        return add_cell(column, scope, value->text); /* such a number may be 1e-434 */
    if (value->kind == VALUE_NUMBER)
        return column->shape.width ? add_flaw(column, scope, value->text, other_shape)
                                   : column_add_number(column, scope, value->number);
    if (value->kind == VALUE_VECTOR)
        return add_vector(column, scope, value);
    return add_flaw(
        column, scope, value->text,
        "is not a number, a vector of up to 64 numbers or a square matrix of that size");
}

static bool convert_cell(const column_t *column, scope_t *scope, size_t row, column_t *copy)
{
    if (column->keep == KEEP_LABELS)
        return add_cell(copy, scope, labels_get(&column->labels, row).text);
    if (column->shape.width)
        return add_flaw(copy, scope, text_of("[...]"), "is neither a string nor a number");
    double number = ((const double *)column->numbers.data)[row];
    if (!isfinite(number))
        return add_missing(copy, scope);
    char digits[NUMBER_SIZE];
    text_t text = text_between(digits, number_write(number, digits));
    return add_label(copy, scope, (label_t){LABEL_LITERAL, text});
}

bool column_convert(const column_t *column, scope_t *scope, keep_t keep, column_t *copy)
{
    column_init(copy, column->header, column->origin, keep);
    copy->flaw = column->flaw;
    for (size_t row = 0; row < column->rows; row++)
        if (!convert_cell(column, scope, row, copy))
            return false;
    return true;
}
