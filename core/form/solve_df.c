/* A small t says almost nothing about df, and a rounded one may say anything. So a row gets a df of
 * its own only if the table's common one cannot explain its p to the digits that were written.
 *
 * All is done in u = log(1 + 1/df), in which the score falls almost in a straight line, from t at
 * u = 0. */
#include "form/solve_df.h"

#include "form/p_values.h"
#include "maths/root.h"
#include "maths/student.h"
#include "maths/vector.h"

/* Scores that differ by less than this agree, whatever the digits. */
#define SCORE_NOISE 1e-8

/* A p that no df comes within this of, in z, belongs to some other test. */
#define WORST_MISMATCH 0.05

#define LEAST_U (1 / FID_MAX_DF)
#define MOST_U log1p(1 / FID_LEAST_DF)

typedef struct {
    double t, z;
} pair_t;

static double shortfall(const void *context, double u)
{
    const pair_t *pair = context;
    return pair->z - fid_student_to_z(pair->t, 1 / expm1(u));
}

/* Wallace (1959): z = sqrt(df log(1 + t^2 / df)) (8 df + 1) / (8 df + 3), here in v = 1 / df. A few
 * steps of Newton's method on z^-2, which is nearly linear in v, give a start and its slope. */
static double first_guess(pair_t pair, double *slope)
{
    double square = pair.t * pair.t, target = 1 / (pair.z * pair.z);
    double v = fid_max((target * square - 1) * 2 / (square + 1), LEAST_U);
    for (int pass = 0; pass < 3; pass++) {
        double w = log1p(square * v), factor = (8 + 3 * v) / (8 + v),
               reached = v / w * factor * factor;
        double growth = 1 / v - square / ((1 + square * v) * w) + 6 / (8 + 3 * v) - 2 / (8 + v);
        *slope = pair.z * growth * (1 + v) / 2;
        v = fid_clamp(v + (target - reached) / (reached * growth), v / 4, 1 / FID_LEAST_DF);
    }
    return log1p(v);
}

double fid_solve_df(double t, double z, double last_step)
{
    pair_t pair = {fid_min(t, 1e150), z};
    if (z >= t)
        return FID_MAX_DF;
    /* From so near, the secant method takes two or three steps. */
    double slope = 0, u = first_guess(pair, &slope), before = NAN, step = 0;
    for (int pass = 0; pass < 6 && u > LEAST_U && u < MOST_U; pass++) {
        double missing = shortfall(&pair, u);
        slope = pass ? (missing - before) / step : slope;
        step = -missing / slope;
        u += step;
        before = missing;
        if (pass > 0 && fabs(step) < last_step * u)
            return fid_clamp(1 / expm1(u), FID_LEAST_DF, FID_MAX_DF);
    }
    return 1 / expm1(fid_root(shortfall, &pair, LEAST_U, MOST_U, 1e-13));
}

typedef struct {
    const fid_sense_t *sense;
    const fid_data_t *data;
    fid_digits_t digits[FID_COLUMN_KINDS];
    fid_surface_t to_z;
    uint8_t *marks;
    double *df;
} solving_t;

/* NaN if there is none. The rounding counts twice, since the common df has its own error. */
static double df_of_row(const solving_t *solving, const fid_cells_t *cells, size_t i, pair_t pair,
                        double common_z, double slack)
{
    double common = solving->sense->common_df, mismatch = fabs(pair.z - common_z);
    if (mismatch <= 2 * slack)
        return common;
    fid_range_t range = fid_range_size(fid_p_range(solving->sense, cells, solving->digits, i));
    double rounding = 2 * slack + range.high - range.low;
    if (!(mismatch > rounding))
        return common;
    double df = fid_solve_df(pair.t, pair.z, 3e-3);
    bool at_limit = df > FID_MAX_DF / 2 || df < 2 * FID_LEAST_DF;
    return at_limit && fabs(shortfall(&pair, log1p(1 / df))) > rounding + WORST_MISMATCH ? NAN : df;
}

static void solve_block(const void *context, size_t first, size_t count)
{
    const solving_t *solving = context;
    const fid_sense_t *sense = solving->sense;
    fid_spare_cells_t spare;
    fid_cells_t cells = fid_cells_load(
        sense, solving->data, (fid_column_t){&sense->tested_null, true}, first, count, &spare);
    fid_converted_t rows;
    fid_cells_convert(sense, &cells, solving->marks + first, &rows);
    double common_z[FID_BLOCK], *df = solving->df + first;
    for (size_t i = 0; i < count; i++)
        common_z[i] = fid_min(fabs(rows.statistic[i]), 1e150);
    fid_fill(df, count, sense->common_df);
    fid_student_block_to_z(&solving->to_z, df, count, common_z);
    fid_slack_t slack;
    bool has_slack = false;
    for (size_t i = 0; i < count; i++) {
        pair_t pair = {fabs(rows.statistic[i]), NAN};
        if (!rows.mark[i])
            pair.z = fabs(fid_p_score(sense, &cells, i));
        if (!(fabs(pair.z - common_z[i]) > SCORE_NOISE))
            continue;
        if (!has_slack)
            fid_cells_slack(sense, &cells, solving->digits, &rows, &slack);
        has_slack = true;
        df[i] = df_of_row(solving, &cells, i, pair, common_z[i], slack.statistic[i]);
        if (isnan(df[i]))
            solving->marks[first + i] = FID_MARK_NO_DF;
    }
}

fid_status_t fid_solve_each_df(const fid_sense_t *sense, const fid_data_t *data,
                               const fid_work_t *work, uint8_t *marks, double *df)
{
    solving_t solving = {.sense = sense, .data = data};
    solving.marks = marks;
    solving.df = df;
    for (fid_columns_t rest = fid_sense_columns(sense, data); rest;) {
        fid_column_id_t id = fid_columns_take(&rest);
        solving.digits[id] = fid_digits_of(data->columns[id], data->rows);
    }
    fid_span_t span = {.df_low = sense->common_df, .df_high = sense->common_df, .uses = data->rows};
    FID_TRY(fid_student_tabulate_to_z(&solving.to_z, span, work));
    return fid_work_blocks(work, data->rows, solve_block, &solving);
}
