#include "form/steps.h"

#include "maths/normal.h"
#include "maths/student.h"
#include "maths/vector.h"
#include "support/column.h"

#include <float.h>
#include <string.h>

/* Its square is finite, and no answer changes beyond it. */
#define MAX_STATISTIC 1e150

typedef struct {
    const fid_data_t *data;
    const fid_reading_t *reading;
    const fid_kernel_t *kernel;
    const fid_statistics_t *statistics;
    fid_column_t ratio; /* the statistic that came with the estimate in place of its se */
    double *recovered_se;
    fid_surface_t to_z;
} conversion_t;

double fid_z_from_p(double p, fid_alternative_t alternative)
{
    if (alternative == FID_TWO_SIDED)
        return p < 1e-300 ? fid_normal_from_log_tail(log(fid_max(p, DBL_TRUE_MIN)) - M_LN2)
                          : fabs(fid_normal_quantile(p / 2));
    double z = fid_normal_quantile(fid_clamp(p, DBL_TRUE_MIN, 1 - DBL_EPSILON / 2));
    return alternative == FID_LESS ? z : 0 - z;
}

FID_VECTORISED static void standardise(const conversion_t *conversion, size_t first, size_t count,
                                       double *out)
{
    double spare[2][FID_BLOCK], null_value = conversion->reading->null_value;
    const fid_statistics_t *statistics = conversion->statistics;
    const double *estimate = fid_column_block(statistics->estimate, first, count, NAN, spare[0]);
    if (conversion->recovered_se) {
        const double *ratio = fid_column_block(conversion->ratio, first, count, NAN, spare[1]);
        for (size_t i = 0; i < count; i++) {
            double se = estimate[i] / ratio[i];
            conversion->recovered_se[first + i] = isnormal(se) ? se : NAN;
            out[i] = null_value == 0 ? ratio[i] : (estimate[i] - null_value) / se;
        }
        return;
    }
    const double *se = fid_column_block(statistics->se, first, count, 1, spare[1]);
    for (size_t i = 0; i < count; i++)
        out[i] = (estimate[i] - null_value) / se[i];
}

/* Writes the statistic on its own scale: z, t or chi-square. */
static void raw_statistics(const conversion_t *conversion, size_t first, size_t count, double *out)
{
    const fid_column_t *columns = conversion->data->columns;
    const uint8_t *skipped = conversion->statistics->skipped + first;
    switch (conversion->reading->form) {
    case FID_SOURCE_VECTOR: /* fid_mahalanobis has put it there */
        break;
    case FID_SOURCE_CHISQ:
        for (size_t i = 0; i < count; i++)
            out[i] = fid_column_at(columns[FID_COLUMN_CHISQ], first + i, NAN);
        break;
    case FID_SOURCE_P:
        for (size_t i = 0; i < count; i++)
            out[i] = skipped[i] ? NAN
                                : fid_z_from_p(fid_column_at(columns[FID_COLUMN_P], first + i, NAN),
                                               conversion->kernel->alternative);
        break;
    default:
        standardise(conversion, first, count, out);
    }
    for (size_t i = 0; i < count; i++)
        out[i] = skipped[i] ? NAN : fid_clamp(out[i], -MAX_STATISTIC, MAX_STATISTIC);
}

static void convert_block(const void *context, size_t first, size_t count)
{
    const conversion_t *conversion = context;
    const fid_statistics_t *statistics = conversion->statistics;
    const fid_family_t *family = conversion->kernel->family;
    double *z = statistics->z + first, spare[FID_BLOCK];
    raw_statistics(conversion, first, count, z);
    if (!statistics->df.values)
        return;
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

static fid_status_t find_df(const fid_data_t *data, const fid_reading_t *reading,
                            const fid_kernel_t *kernel, const fid_work_t *work,
                            fid_statistics_t *statistics)
{
    double dimension = (double)data->dimension;
    if (reading->form == FID_SOURCE_VECTOR)
        statistics->df = (fid_column_t){FID_COPY(work->kept, double, &dimension, 1), true};
    else if (fid_reads(reading, FID_COLUMN_DF))
        statistics->df = data->columns[FID_COLUMN_DF];
    else if (fid_reads(reading, FID_COLUMN_T))
        FID_TRY(
            fid_recover_df(data, kernel->alternative, statistics->skipped, work, &statistics->df));
    FID_TRY(fid_work_memory(work));
    return statistics->df.values ? settle_df(statistics, work) : FID_OK;
}

static void find_estimate(const fid_work_t *work, fid_statistics_t *statistics,
                          conversion_t *conversion)
{
    const fid_reading_t *reading = conversion->reading;
    const fid_column_t *columns = conversion->data->columns;
    fid_column_t ratio = columns[fid_reads(reading, FID_COLUMN_T) ? FID_COLUMN_T : FID_COLUMN_Z];
    if (reading->form == FID_SOURCE_T || reading->form == FID_SOURCE_Z) {
        statistics->estimate = ratio;
    } else if (reading->form == FID_SOURCE_ESTIMATE_SE) {
        statistics->estimate = columns[FID_COLUMN_ESTIMATE];
        statistics->se = columns[FID_COLUMN_SE];
    } else if (reading->form == FID_SOURCE_ESTIMATE_T || reading->form == FID_SOURCE_ESTIMATE_Z) {
        conversion->ratio = ratio;
        conversion->recovered_se = FID_TAKE(work->kept, double, statistics->rows);
        statistics->estimate = columns[FID_COLUMN_ESTIMATE];
        statistics->se = (fid_column_t){conversion->recovered_se, false};
    }
}

fid_status_t fid_statistics_make(const fid_data_t *data, const fid_reading_t *reading,
                                 const fid_kernel_t *kernel, const fid_work_t *work,
                                 fid_statistics_t *statistics)
{
    const fid_family_t *family = kernel->family;
    *statistics =
        (fid_statistics_t){.rows = data->rows, .null_value = {&reading->null_value, true}};
    if (reading->form == FID_SOURCE_P)
        statistics->p = data->columns[FID_COLUMN_P];
    statistics->skipped = FID_TAKE(work->kept, uint8_t, data->rows);
    statistics->z = FID_TAKE(work->kept, double, data->rows);
    statistics->position =
        family->has_df ? FID_TAKE(work->scratch, double, data->rows) : statistics->z;
    conversion_t conversion = {
        .data = data, .reading = reading, .kernel = kernel, .statistics = statistics};
    find_estimate(work, statistics, &conversion);
    FID_TRY(fid_work_memory(work));
    FID_TRY(fid_screen_rows(data, reading, statistics->skipped, work->error));
    FID_TRY(find_df(data, reading, kernel, work, statistics));
    if (reading->form == FID_SOURCE_VECTOR)
        FID_TRY(
            fid_mahalanobis(data, reading->null_value, statistics->skipped, work, statistics->z));
    if (statistics->df.values && family->has_sign)
        FID_TRY(fid_student_tabulate_to_z(&conversion.to_z, statistics->df_span, work));
    return fid_work_blocks(work, data->rows, convert_block, &conversion);
}
