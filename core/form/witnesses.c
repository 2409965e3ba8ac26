#include "form/witnesses.h"

enum { MOST_VISITS = 8192 };

static size_t common_factor(size_t a, size_t b)
{
    while (b > 0) {
        size_t rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

/* Steps of the golden ratio cover a table evenly, whatever pattern its rows repeat in. */
static size_t golden_step(size_t rows)
{
    size_t step = rows > FID_SAMPLE_ROWS ? (size_t)(0.618034 * (double)rows) : 1;
    while (common_factor(step, rows) != 1)
        step++;
    return step;
}

static bool is_blank(const fid_data_t *data, fid_columns_t columns, size_t row)
{
    while (columns)
        if (!isnan(fid_column_at(data->columns[fid_columns_take(&columns)], row, NAN)))
            return false;
    return true;
}

/* The smaller, the stronger. Without a p, rows are all alike. */
static double weakness(const fid_data_t *data, fid_columns_t columns, size_t row)
{
    if (!(columns & FID_P_COLUMNS))
        return 0;
    double p = columns & FID_COLUMN(P)
                   ? fid_column_at(data->columns[FID_COLUMN_P], row, NAN)
                   : -fid_column_at(data->columns[FID_COLUMN_NEG_LOG10_P], row, NAN);
    return isnan(p) || (p <= data->p_bound && columns & FID_COLUMN(P)) ? INFINITY : p;
}

static size_t choose_rows(const fid_data_t *data, fid_columns_t columns, size_t *chosen)
{
    size_t count = 0, step = golden_step(data->rows), row = 0;
    double weak[FID_SAMPLE_ROWS];
    for (size_t visit = 0; visit < data->rows && (visit < MOST_VISITS || count < FID_SPREAD_ROWS);
         visit++, row = row + step >= data->rows ? row + step - data->rows : row + step) {
        double value = weakness(data, columns, row);
        if (count == FID_SAMPLE_ROWS ? !(value < weak[count - 1]) : is_blank(data, columns, row))
            continue;
        size_t place = count < FID_SAMPLE_ROWS ? count++ : count - 1;
        for (; place > FID_SPREAD_ROWS && weak[place - 1] > value; place--) {
            weak[place] = weak[place - 1];
            chosen[place] = chosen[place - 1];
        }
        weak[place] = value;
        chosen[place] = row;
    }
    return count;
}

size_t fid_witnesses_count(const fid_witnesses_t *witnesses, fid_column_id_t column, double low,
                           double high)
{
    const double *values = witnesses->cells.of[column];
    size_t count = 0;
    for (size_t i = 0; values && i < witnesses->cells.count; i++)
        count += values[i] >= low && values[i] < high;
    return count;
}

size_t fid_witnesses_rows(const fid_witnesses_t *witnesses, fid_columns_t with,
                          fid_columns_t without)
{
    size_t count = 0;
    for (size_t i = 0; i < witnesses->cells.count; i++) {
        fid_columns_t filled = 0;
        for (fid_columns_t rest = with | without; rest;) {
            fid_column_id_t id = fid_columns_take(&rest);
            filled |= isnan(witnesses->cells.of[id][i]) ? 0 : FID_BIT(id);
        }
        count += (filled & with) == with && (!without || (filled & without) != without);
    }
    return count;
}

void fid_witnesses_gather(fid_witnesses_t *witnesses, const fid_data_t *data, fid_columns_t present)
{
    witnesses->columns = present & (FID_WITNESS_COLUMNS | FID_COLUMN(ESTIMATE) | FID_COLUMN(RATIO) |
                                    FID_COLUMN(SE) | FID_COLUMN(VARIANCE) | FID_COLUMN(DF));
    size_t count = choose_rows(data, witnesses->columns & ~FID_COLUMN(DF), witnesses->row);
    witnesses->cells = (fid_cells_t){.count = count};
    for (fid_columns_t rest = witnesses->columns; rest;) {
        fid_column_id_t id = fid_columns_take(&rest);
        for (size_t i = 0; i < count; i++)
            witnesses->values[id][i] = fid_column_at(data->columns[id], witnesses->row[i], NAN);
        witnesses->cells.of[id] = witnesses->values[id];
        witnesses->digits[id] = fid_digits_of(data->columns[id], data->rows);
    }
    for (fid_columns_t rest = witnesses->columns & FID_P_COLUMNS; rest;) {
        fid_column_id_t id = fid_columns_take(&rest);
        double above = nextafter(fid_column_rule(id)->high, INFINITY);
        size_t wrong = fid_witnesses_count(witnesses, id, -INFINITY, 0) +
                       fid_witnesses_count(witnesses, id, above, INFINITY);
        if (wrong * FID_ROWS_PER_EXCEPTION > count) {
            witnesses->columns &= ~FID_BIT(id);
            witnesses->cells.of[id] = NULL;
        }
    }
}
