/* A p-value, alone or with an estimate that gives it a sign. */
#include "form/p_values.h"

#include "maths/normal.h"

#include <float.h>

/* Below this a double starts to lose digits. */
#define UNDERFLOW 1e-300

/* One minus a distribution function ends hereabouts, and many tools stop there. */
#define ROUNDOFF 1e-15

/* Tables write ">0.9", and a two-sided p so large says little in any case. */
#define NEAR_ONE 0.9

static double score_of_log(double log_p, fid_alternative_t side)
{
    log_p = fid_max(log_p, -1e300);
    if (side == FID_TWO_SIDED)
        return fabs(fid_normal_from_log_tail(fid_min(log_p, 0) - M_LN2));
    double z = fid_normal_from_log_tail(fid_min(log_p, -DBL_EPSILON / 2));
    return side == FID_LESS ? 0 - z : z;
}

static double score_of(double p, fid_alternative_t side)
{
    if (isnan(p) || p < UNDERFLOW)
        return isnan(p) ? NAN : score_of_log(log(fid_max(p, DBL_TRUE_MIN)), side);
    if (side == FID_TWO_SIDED)
        return fabs(fid_normal_quantile(fid_min(p, 1) / 2));
    double z = fid_normal_quantile(fid_min(p, 1 - DBL_EPSILON / 2));
    return side == FID_LESS ? z : 0 - z;
}

static bool is_read_from_log(const fid_cells_t *cells, size_t i)
{
    const double *p = cells->of[FID_COLUMN_P], *neg_log = cells->of[FID_COLUMN_NEG_LOG10_P];
    return !p || (neg_log && p[i] < UNDERFLOW && isfinite(neg_log[i]));
}

double fid_p_score(const fid_sense_t *sense, const fid_cells_t *cells, size_t i)
{
    if (is_read_from_log(cells, i)) {
        double neg_log = cells->of[FID_COLUMN_NEG_LOG10_P][i];
        return isnan(neg_log) ? NAN : score_of_log(-M_LN10 * neg_log, sense->p_side);
    }
    double p = cells->of[FID_COLUMN_P][i];
    return score_of(p == 0 ? sense->p_of_zero : p, sense->p_side);
}

fid_range_t fid_p_range(const fid_sense_t *sense, const fid_cells_t *cells,
                        const fid_digits_t *digits, size_t i)
{
    fid_alternative_t side = sense->p_side == FID_TWO_SIDED ? FID_TWO_SIDED : FID_GREATER;
    if (is_read_from_log(cells, i)) {
        double neg_log = cells->of[FID_COLUMN_NEG_LOG10_P][i];
        double rounding = fid_rounding(digits[FID_COLUMN_NEG_LOG10_P], neg_log);
        return isfinite(neg_log) ? (fid_range_t){score_of_log(-M_LN10 * (neg_log - rounding), side),
                                                 score_of_log(-M_LN10 * (neg_log + rounding), side)}
                                 : (fid_range_t){NAN, NAN};
    }
    double p = cells->of[FID_COLUMN_P][i], rounding = fid_rounding(digits[FID_COLUMN_P], p);
    if (p <= sense->p_bound || p < UNDERFLOW || (p > ROUNDOFF / 10 && p < ROUNDOFF))
        return (fid_range_t){score_of(fid_max(p + rounding, ROUNDOFF), side), INFINITY};
    if (p > 1 - 1e-8 && side != FID_TWO_SIDED)
        return (fid_range_t){-INFINITY, score_of(p - fid_max(rounding, 1e-8), side)};
    if (p > NEAR_ONE && sense->p_bound > 0 && side == FID_TWO_SIDED)
        return (fid_range_t){0, score_of(NEAR_ONE, side)};
    double low = score_of(p + rounding, side);
    return (fid_range_t){low, rounding > 0 ? score_of(p - rounding, side) : low};
}

fid_range_t fid_range_size(fid_range_t range)
{
    if (range.low < 0 && range.high > 0)
        return (fid_range_t){0, fid_max(-range.low, range.high)};
    return range.low < 0 ? (fid_range_t){-range.high, -range.low} : range;
}

double fid_p_of_zero(fid_column_t p, size_t rows)
{
    double least = 1;
    bool has_zero = false;
    for (size_t row = 0; row < (p.constant ? 1 : rows); row++) {
        has_zero |= p.values[row] == 0;
        least = p.values[row] > 0 && p.values[row] < least ? p.values[row] : least;
    }
    if (!has_zero)
        return 0;
    /* No table gives p fewer than two decimals. With all its digits, a 0 has underflowed. */
    return fid_min(fid_min(fid_digits_of(p, rows).unit, 0.01), least) / 2;
}

static void from_p(const fid_sense_t *sense, const fid_cells_t *cells, fid_converted_t *out)
{
    for (size_t i = 0; i < cells->count; i++)
        out->statistic[i] = out->mark[i] ? NAN : fid_p_score(sense, cells, i);
}

const fid_form_t fid_form_p = {.column = FID_COLUMN_P,
                               .needs = FID_COLUMN(P),
                               .traits = FID_FORM_FROM_P,
                               .convert = from_p,
                               .phrase = "Only the p-value, `p`, is analysed"};

static void with_estimate(const fid_sense_t *sense, const fid_cells_t *cells, fid_converted_t *out)
{
    from_p(sense, cells, out);
    for (size_t i = 0; i < cells->count; i++)
        out->statistic[i] = copysign(out->statistic[i], out->estimate[i]) + 0; /* never -0 */
    fid_recover_se(cells, 0, out);
}

const fid_form_t fid_form_estimate_p = {
    .column = FID_COLUMN_P,
    .needs = FID_COLUMN(ESTIMATE) | FID_COLUMN(P),
    .traits = FID_FORM_EFFECTS | FID_FORM_FROM_P,
    .kind = FID_KIND_ESTIMATE,
    .convert = with_estimate,
    .phrase = "with the standard error that its p-value, `p`, implies"};
