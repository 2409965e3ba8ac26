/* The df at which a row's t has its p, for tools such as limma that write no df.
 *
 * A small t says almost nothing about df, and a rounded one may say anything. So the table's common
 * df is solved from its largest t, and a row gets its own only if the common one cannot explain its
 * p to the digits that were written. */
#include "form/steps.h"

#include "maths/root.h"
#include "maths/student.h"
#include "support/column.h"
#include "support/sort.h"

#include <float.h>
#include <string.h>

enum { WITNESSES = 15 };

#define LEAST_DF 0.05

/* Scores that differ by less than this agree, whatever the digits. */
#define SCORE_NOISE 1e-8

/* A p that no df comes within this of, in z, belongs to some other test. */
#define WORST_MISMATCH 0.05

typedef struct {
    double t, z; /* both without their sign */
} pair_t;

/* A column is written to so many decimals, or to so many significant digits. */
typedef struct {
    double unit, share; /* of the last digit: outright, and beside the first digit */
} digits_t;

typedef struct {
    fid_column_t t, p;
    digits_t t_digits, p_digits;
    fid_alternative_t alternative;
    const uint8_t *skipped;
    double common;
    fid_surface_t to_z;
    double *df; /* NaN where none fits */
} recovery_t;

/* A p that has underflowed, or a one-sided p near 1, has lost its digits; z is then NaN. */
static pair_t pair_at(const recovery_t *recovery, size_t row)
{
    double p = fid_column_at(recovery->p, row, NAN), t = fid_column_at(recovery->t, row, NAN);
    bool lost = recovery->skipped[row] || p < 1e-300 ||
                (recovery->alternative != FID_TWO_SIDED && p > 1 - 1e-8);
    double z = lost ? NAN : fid_z_from_p(p, recovery->alternative);
    bool opposed = recovery->alternative != FID_TWO_SIDED && z * t < 0;
    return (pair_t){fid_min(fabs(t), 1e150), opposed ? -fabs(z) : fabs(z)};
}

/* In u = log(1 + 1/df) the score falls almost in a straight line, from t at u = 0. */
static double score_shortfall(const void *context, double u)
{
    const pair_t *pair = context;
    return pair->z - fid_student_to_z(pair->t, 1 / expm1(u));
}

static double solve(pair_t pair)
{
    return 1 / expm1(fid_root(score_shortfall, &pair, 1 / FID_MAX_DF, log1p(1 / LEAST_DF), 1e-13));
}

static double common_df(const recovery_t *recovery, size_t rows)
{
    pair_t largest[WITNESSES + 1];
    size_t count = 0;
    for (size_t row = 0; row < rows; row++) {
        if (count == WITNESSES &&
            !(fabs(fid_column_at(recovery->t, row, 0)) > largest[count - 1].t))
            continue;
        pair_t pair = pair_at(recovery, row);
        if (isnan(pair.z) || pair.t == 0)
            continue;
        size_t place = count;
        for (; place > 0 && largest[place - 1].t < pair.t; place--)
            largest[place] = largest[place - 1];
        largest[place] = pair;
        count = fid_min_size(count + 1, WITNESSES);
    }
    while (count > 1 && largest[count - 1].t < largest[0].t / 4 && largest[count - 1].t < 2)
        count--;
    double solved[WITNESSES];
    for (size_t i = 0; i < count; i++)
        solved[i] = solve(largest[i]);
    fid_sort_doubles(solved, count);
    return count > 0 ? solved[count / 2] : FID_MAX_DF;
}

static double first_digit(double value)
{
    return exp10(floor(log10(value)));
}

/* One unit in the last digit of a decimal, taking every number to have at least two. */
static double last_digit(double value)
{
    double unit = first_digit(value) / 10;
    while (unit > 1e-12 * value && fabs(value / unit - rint(value / unit)) > 1e-14 * value / unit)
        unit /= 10;
    return unit;
}

/* From the first rows, since any one value may happen to end in zeros. */
static digits_t digits_of(fid_column_t column, size_t rows)
{
    digits_t digits = {INFINITY, INFINITY};
    for (size_t row = 0; row < fid_min_size(rows, FID_BLOCK); row++) {
        double value = fabs(fid_column_at(column, row, NAN));
        if (value > 1e-290 && isfinite(value)) {
            digits.unit = fid_min(digits.unit, last_digit(value));
            digits.share = fid_min(digits.share, last_digit(value) / first_digit(value));
        }
    }
    return isinf(digits.unit) ? (digits_t){0, 0} : digits;
}

static double rounding_of(digits_t digits, double value)
{
    return fid_max(digits.unit, digits.share * first_digit(value));
}

static double row_df(const recovery_t *recovery, size_t row, double common_z)
{
    pair_t pair = pair_at(recovery, row);
    double mismatch = fabs(pair.z - common_z);
    if (!(mismatch > SCORE_NOISE))
        return recovery->common;
    double density = exp(-pair.z * pair.z / 2 - FID_LOG_SQRT_2PI);
    double rounding =
        rounding_of(recovery->t_digits, pair.t) +
        rounding_of(recovery->p_digits, fid_column_at(recovery->p, row, NAN)) / density;
    if (mismatch <= rounding)
        return recovery->common;
    double df = solve(pair);
    bool at_limit = df > FID_MAX_DF / 2 || df < 2 * LEAST_DF;
    if (at_limit && fabs(score_shortfall(&pair, log1p(1 / df))) > rounding + WORST_MISMATCH)
        return NAN;
    return df;
}

static void recover_block(const void *context, size_t first, size_t count)
{
    const recovery_t *recovery = context;
    double z[FID_BLOCK], *df = recovery->df + first;
    for (size_t i = 0; i < count; i++) {
        df[i] = recovery->common;
        z[i] = fid_min(fabs(fid_column_at(recovery->t, first + i, NAN)), 1e150);
    }
    fid_student_block_to_z(&recovery->to_z, df, count, z);
    for (size_t i = 0; i < count; i++)
        df[i] = row_df(recovery, first + i, z[i]);
}

fid_status_t fid_recover_df(const fid_data_t *data, fid_alternative_t alternative,
                            const uint8_t *skipped, const fid_work_t *work, fid_column_t *df)
{
    recovery_t recovery = {.t = data->columns[FID_COLUMN_T],
                           .p = data->columns[FID_COLUMN_P],
                           .alternative = alternative,
                           .skipped = skipped,
                           .df = FID_TAKE(work->kept, double, data->rows)};
    FID_TRY(fid_work_memory(work));
    recovery.t_digits = digits_of(recovery.t, data->rows);
    recovery.p_digits = digits_of(recovery.p, data->rows);
    /* Tools write two-sided p, whichever side the caller then asks about. */
    const fid_alternative_t kinds[] = {alternative, FID_TWO_SIDED};
    size_t row = 0;
    for (size_t kind = 0; kind < (kinds[0] == kinds[1] ? 1 : 2); kind++) {
        recovery.alternative = kinds[kind];
        recovery.common = common_df(&recovery, data->rows);
        fid_span_t span = {
            .df_low = recovery.common, .df_high = recovery.common, .uses = data->rows};
        FID_TRY(fid_student_tabulate_to_z(&recovery.to_z, span, work));
        FID_TRY(fid_work_blocks(work, data->rows, recover_block, &recovery));
        for (row = 0; row < data->rows && !isnan(recovery.df[row]);)
            row++;
        if (row == data->rows) {
            *df = (fid_column_t){recovery.df, false};
            return FID_OK;
        }
    }
    return FID_FAIL_AT(work->error, FID_INVALID_VALUE, "p", row,
                       "No df gives `t` = %.6g a `p` of %.6g. Send `df`, or check that `p` is the "
                       "unadjusted p-value of this t and that `alternative` names its kind.",
                       fid_column_at(recovery.t, row, NAN), fid_column_at(recovery.p, row, NAN));
}
