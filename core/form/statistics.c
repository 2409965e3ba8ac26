/* Runs the chosen form over every row, and turns its statistics into normal scores. */
#include "form/form.h"

#include "form/cells.h"
#include "form/pooled.h"
#include "form/screen.h"
#include "form/solve_df.h"
#include "maths/student.h"
#include "maths/vector.h"

#include <string.h>

/* Its square is finite, and no answer changes beyond it. */
#define MAX_STATISTIC 1e150

typedef struct {
    const fid_data_t *data;
    const fid_sense_t *sense;
    const fid_family_t *family;
    const fid_statistics_t *statistics;
    double *estimate, *se, *df; /* NULL where the caller's own column serves, or there is none */
    fid_surface_t to_z;
} conversion_t;

static void keep(double *column, const double *block, size_t first, size_t count)
{
    if (column)
        memcpy(column + first, block, count * sizeof *column);
}

static void convert_block(const void *context, size_t first, size_t count)
{
    const conversion_t *conversion = context;
    const fid_statistics_t *statistics = conversion->statistics;
    const uint32_t *control_row = conversion->data->control_row;
    fid_spare_cells_t spare;
    fid_cells_t cells = fid_cells_load(conversion->sense, conversion->data, statistics->null_value,
                                       first, count, &spare);
    fid_converted_t rows;
    fid_cells_convert(conversion->sense, &cells, statistics->skipped + first, &rows);
    for (size_t i = 0; statistics->control && i < count; i++) {
        statistics->control_variance[first + i] = rows.control_share[i] * rows.se[i] * rows.se[i];
        if (control_row && control_row[first + i] == first + i)
            fid_mark(&rows.mark[i], FID_MARK_CONTROL);
    }
    for (size_t i = 0; i < count; i++) {
        if (isnan(rows.statistic[i])) /* its parts have overflowed */
            fid_mark(&rows.mark[i], FID_MARK_INFINITE + FID_COLUMN_Z);
        statistics->z[first + i] =
            rows.mark[i] ? NAN : fid_clamp(rows.statistic[i], -MAX_STATISTIC, MAX_STATISTIC);
    }
    memcpy(statistics->skipped + first, rows.mark, count);
    keep(conversion->estimate, rows.estimate, first, count);
    keep(conversion->se, rows.se, first, count);
    if (conversion->sense->df == FID_DF_OWN)
        keep(conversion->df, rows.df, first, count);
}

static void score_block(const void *context, size_t first, size_t count)
{
    const conversion_t *conversion = context;
    const fid_statistics_t *statistics = conversion->statistics;
    const fid_family_t *family = conversion->family;
    double *z = statistics->z + first, spare[FID_BLOCK];
    const double *df = fid_column_block(statistics->df, first, count, NAN, spare);
    for (size_t i = 0; family->has_df && i < count; i++)
        statistics->position[first + i] = family->position(z[i], df[i]);
    if (family->has_sign)
        fid_student_block_to_z(&conversion->to_z, df, count, z);
    for (size_t i = 0; !family->has_sign && i < count; i++)
        z[i] = isnan(z[i]) ? NAN : family->z(z[i], df[i]);
}

/* Finds the range of df among the rows in use, caps it, and notices a column of equal values. */
static fid_status_t settle_df(fid_statistics_t *statistics, const fid_work_t *work)
{
    fid_column_t *df = &statistics->df;
    double low = INFINITY, high = 0;
    for (size_t row = 0; row < (df->constant ? 1 : statistics->rows); row++) {
        if (df->constant || !statistics->skipped[row]) {
            low = fid_min(low, df->values[row]);
            high = fid_max(high, df->values[row]);
        }
    }
    low = fid_min(low, FID_MAX_DF);
    statistics->df_span = (fid_span_t){
        .df_low = low, .df_high = fid_clamp(high, low, FID_MAX_DF), .uses = statistics->rows};
    if (low == statistics->df_span.df_high) {
        *df = (fid_column_t){&statistics->df_span.df_low, true};
    } else if (high > FID_MAX_DF) {
        double *capped = FID_TAKE(work->kept, double, statistics->rows);
        FID_TRY(fid_work_memory(work));
        for (size_t row = 0; row < statistics->rows; row++)
            capped[row] = fid_min(df->values[row], FID_MAX_DF);
        df->values = capped;
    }
    return FID_OK;
}

/* The caller's column, or a new one if that is `none`. */
static fid_column_t own_or_new(fid_column_t own, const fid_work_t *work, size_t rows, double **made)
{
    if (own.values)
        return own;
    *made = FID_TAKE(work->kept, double, rows);
    return (fid_column_t){*made, false};
}

/* As it was sent, but for the bound that a rounded 0 stands for. */
static fid_column_t p_as_analysed(const fid_reading_t *reading, const fid_data_t *data,
                                  const fid_work_t *work)
{
    fid_column_t sent = data->columns[FID_COLUMN_P];
    if (reading->sense.p_of_zero == 0 || fid_reads(reading, FID_COLUMN_NEG_LOG10_P))
        return sent;
    size_t count = sent.constant ? 1 : data->rows;
    double *p = FID_TAKE(work->kept, double, count);
    for (size_t row = 0; p && row < count; row++)
        p[row] = sent.values[row] == 0 ? reading->sense.p_of_zero : sent.values[row];
    return (fid_column_t){p, sent.constant};
}

static void place_columns(const fid_reading_t *reading, const fid_work_t *work,
                          fid_statistics_t *statistics, conversion_t *conversion)
{
    const fid_sense_t *sense = &reading->sense;
    const fid_form_t *form = sense->form;
    const fid_data_t *data = conversion->data;
    const fid_column_t *sent = data->columns, none = {0};
    if (sense->df != FID_DF_NONE)
        statistics->df =
            own_or_new(sense->df == FID_DF_SENT     ? sent[FID_COLUMN_DF]
                       : sense->df == FID_DF_COMMON ? (fid_column_t){&sense->common_df, true}
                                                    : none,
                       work, data->rows, &conversion->df);
    if (form == &fid_form_p && fid_reads(reading, FID_COLUMN_P))
        statistics->p = p_as_analysed(reading, data, work);
    if (!reading->has_sign)
        return;
    if (form->kind == FID_KIND_STATISTIC) {
        statistics->estimate = sent[form->column];
        return;
    }
    bool has_estimate = fid_reads(reading, FID_COLUMN_ESTIMATE) && !sense->is_ratio;
    bool has_se = fid_reads(reading, FID_COLUMN_SE) && !sense->other_meaning;
    statistics->estimate = own_or_new(has_estimate ? sent[FID_COLUMN_ESTIMATE] : none, work,
                                      data->rows, &conversion->estimate);
    statistics->se =
        own_or_new(has_se ? sent[FID_COLUMN_SE] : none, work, data->rows, &conversion->se);
    if (fid_form_is(form, FID_FORM_ARMS))
        statistics->control = data->control_row ? data->control_row : data->control_id;
    if (statistics->control)
        statistics->control_variance = FID_TAKE(work->kept, double, data->rows);
}

static fid_status_t find_centres(const fid_data_t *data, const fid_reading_t *reading,
                                 const fid_work_t *work, fid_statistics_t *statistics)
{
    double *centres = FID_TAKE(work->kept, double, data->group ? data->groups + 1 : 1);
    double *of_rows = data->group ? FID_TAKE(work->kept, double, data->rows) : centres;
    FID_TRY(fid_work_memory(work));
    for (size_t group = 0; reading->fits && group < data->groups; group++)
        centres[group] = fid_value_number(reading->fits[group], "null_value");
    if (!reading->fits)
        FID_TRY(fid_pool(&reading->sense, data, statistics->skipped, work, centres));
    for (size_t row = 0; data->group && row < data->rows; row++)
        of_rows[row] = data->group[row] == FID_NO_GROUP ? NAN : centres[data->group[row]];
    statistics->null_value = (fid_column_t){of_rows, !data->group};
    return FID_OK;
}

fid_status_t fid_statistics_make(const fid_data_t *data, const fid_reading_t *reading,
                                 const fid_kernel_t *kernel, const fid_work_t *work,
                                 fid_statistics_t *statistics)
{
    const fid_family_t *family = kernel->family;
    fid_sense_t sense = reading->sense;
    if (sense.form == &fid_form_p) /* a stored fit may have settled it */
        sense.p_side = kernel->alternative;
    *statistics =
        (fid_statistics_t){.rows = data->rows, .null_value = {&reading->null_value, true}};
    statistics->skipped = FID_TAKE(work->kept, uint8_t, data->rows);
    statistics->z = FID_TAKE(work->kept, double, data->rows);
    statistics->position =
        family->has_df ? FID_TAKE(work->scratch, double, data->rows) : statistics->z;
    conversion_t conversion = {
        .data = data, .sense = &sense, .family = family, .statistics = statistics};
    place_columns(reading, work, statistics, &conversion);
    FID_TRY(fid_work_memory(work));
    FID_TRY(
        fid_screen_rows(data, &sense, reading->input.columns, statistics->skipped, work->error));
    if (sense.df == FID_DF_SOLVED)
        FID_TRY(fid_solve_each_df(&sense, data, work, statistics->skipped, conversion.df));
    if (reading->null_value == FID_POOLED || reading->fits)
        FID_TRY(find_centres(data, reading, work, statistics));
    FID_TRY(fid_work_blocks(work, data->rows, convert_block, &conversion));
    FID_TRY(fid_screen_faults(data, &sense, statistics->skipped, work->error));
    if (!statistics->df.values)
        return FID_OK;
    FID_TRY(settle_df(statistics, work));
    if (family->has_sign)
        FID_TRY(fid_student_tabulate_to_z(&conversion.to_z, statistics->df_span, work));
    return fid_work_blocks(work, data->rows, score_block, &conversion);
}
