#include "form/cells.h"

#include "maths/vector.h"

#include <string.h>

/* Of a column, to learn its digits from: any one value may happen to end in zeros. */
enum { ROWS_FOR_DIGITS = 64 };

/* Digits beyond this share of a value are as good as all. */
#define FINEST 1e-11

static fid_columns_t columns_in_form(const fid_sense_t *sense)
{
    fid_columns_t needs = sense->form->needs;
    fid_columns_t columns = needs & ~(FID_COLUMN(ESTIMATE) | FID_COLUMN(P));
    if (needs & FID_COLUMN(ESTIMATE))
        columns |= FID_BIT(sense->estimate);
    if (needs & FID_COLUMN(P) || sense->df == FID_DF_SOLVED)
        columns |= sense->p_columns;
    return columns | (sense->df == FID_DF_SENT ? FID_COLUMN(DF) : 0);
}

fid_columns_t fid_sense_columns(const fid_sense_t *sense, const fid_data_t *data)
{
    fid_columns_t columns = columns_in_form(sense) | sense->form->also_reads, of_arms = 0;
    while (data->control_row && columns)
        of_arms |= FID_BIT(fid_column_of_arm(fid_columns_take(&columns)));
    return columns | of_arms;
}

fid_cells_t fid_cells_load(const fid_sense_t *sense, const fid_data_t *data,
                           fid_column_t null_value, size_t first, size_t count,
                           fid_spare_cells_t *spare)
{
    fid_cells_t cells = {.count = count, .data = data, .first = first};
    cells.null_value = fid_column_block(null_value, first, count, 0, spare->null_value);
    for (fid_columns_t rest = columns_in_form(sense); rest;) {
        fid_column_id_t id = fid_columns_take(&rest), of_arm = fid_column_of_arm(id);
        if (!data->control_row || of_arm == id) {
            cells.of[id] = fid_column_block(data->columns[id], first, count, NAN, spare->of[id]);
            continue;
        }
        for (size_t i = 0; i < count; i++)
            spare->of[id][i] =
                fid_column_at(data->columns[of_arm], data->control_row[first + i], NAN);
        cells.of[id] = spare->of[id];
    }
    return cells;
}

void fid_cells_convert(const fid_sense_t *sense, const fid_cells_t *cells, const uint8_t *marks,
                       fid_converted_t *out)
{
    if (marks)
        memcpy(out->mark, marks, cells->count);
    else
        memset(out->mark, 0, cells->count);
    if (sense->form->needs & FID_COLUMN(ESTIMATE) && cells->of[sense->estimate]) {
        memcpy(out->estimate, cells->of[sense->estimate], cells->count * sizeof(double));
        if (sense->is_ratio)
            fid_log_each(out->estimate, cells->count);
    }
    sense->form->convert(sense, cells, out);
}

static double first_digit(double size)
{
    return exp10(floor(log10(size)));
}

fid_digits_t fid_digits_of(fid_column_t column, size_t rows)
{
    fid_digits_t digits = {INFINITY, INFINITY};
    size_t step = (rows / ROWS_FOR_DIGITS) | 1;
    double least = INFINITY;
    for (size_t row = 0; row < rows && digits.share > FINEST; row += step) {
        double size = fabs(fid_column_at(column, row, NAN));
        if (!(size > 1e-290 && size < 1e290))
            continue;
        double first = first_digit(size), units = size / first, share = 1;
        while (share > FINEST && fabs(units - rint(units)) > 1e-14 * units) {
            units *= 10;
            share /= 10;
        }
        digits.unit = fid_min(digits.unit, fid_min(share * first, 1));
        digits.share = fid_min(digits.share, share);
        least = fid_min(least, size);
    }
    /* Numbers such as 1, 2 and 100, or a constant, were more likely chosen than rounded. */
    if (digits.share == 1 && (least >= 1 || column.constant))
        digits.unit /= 10;
    digits.share = fid_min(digits.share, 0.1);
    return isinf(digits.unit) || digits.share <= FINEST ? (fid_digits_t){0, 0} : digits;
}

double fid_rounding(fid_digits_t digits, double value)
{
    double size = fabs(value);
    bool by_unit = !(digits.share * size > digits.unit);
    return (by_unit ? digits.unit : fid_max(digits.unit, digits.share * first_digit(size))) / 2;
}

static void add_distance(double *sum, const double *a, const double *b, size_t count)
{
    for (size_t i = 0; i < count; i++)
        sum[i] += fid_or(fabs(a[i] - b[i]), 0);
}

/* Each column in turn is moved down by its rounding, which for a divisor is the worse way. */
void fid_cells_slack(const fid_sense_t *sense, const fid_cells_t *cells, const fid_digits_t *digits,
                     const fid_converted_t *exact, fid_slack_t *slack)
{
    size_t count = cells->count;
    fid_fill(slack->estimate, count, 0);
    fid_fill(slack->se, count, 0);
    fid_fill(slack->statistic, count, 0);
    for (fid_columns_t rest = columns_in_form(sense) & ~(sense->p_columns | FID_COLUMN(DF));
         rest;) {
        fid_column_id_t id = fid_columns_take(&rest);
        if (digits[id].share == 0)
            continue;
        double lowered[FID_BLOCK];
        for (size_t i = 0; i < count; i++)
            lowered[i] = cells->of[id][i] - fid_rounding(digits[id], cells->of[id][i]);
        fid_cells_t moved = *cells;
        moved.of[id] = lowered;
        fid_converted_t other;
        fid_cells_convert(sense, &moved, NULL, &other);
        add_distance(slack->statistic, other.statistic, exact->statistic, count);
        if (!fid_form_is(sense->form, FID_FORM_EFFECTS))
            continue;
        add_distance(slack->estimate, other.estimate, exact->estimate, count);
        add_distance(slack->se, other.se, exact->se, count);
    }
}
