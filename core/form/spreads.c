/* An estimate with a measure of its error: a standard error, a variance or confidence limits. */
#include "form/descriptor.h"

#include "maths/normal.h"
#include "maths/student.h"
#include "maths/vector.h"

#include <string.h>

#define TRAITS                                                                                     \
    (FID_FORM_EFFECTS | FID_FORM_NORMAL | FID_FORM_STUDENT | FID_FORM_SPREAD | FID_FORM_CHECKED)

/* The se of a ratio itself is, by the delta method, the ratio times that of its log. */
FID_VECTORISED static void from_se(const fid_sense_t *sense, const fid_cells_t *cells,
                                   fid_converted_t *out)
{
    memcpy(out->se, cells->of[FID_COLUMN_SE], cells->count * sizeof(double));
    for (size_t i = 0; sense->other_meaning && i < cells->count; i++)
        out->se[i] /= cells->of[sense->estimate][i];
    fid_standardise(cells, out);
}

const fid_form_t fid_form_se = {
    .column = FID_COLUMN_SE,
    .needs = FID_COLUMN(ESTIMATE) | FID_COLUMN(SE),
    .traits = TRAITS,
    .kind = FID_KIND_ESTIMATE,
    .convert = from_se,
    .phrase = "with the standard error `se`",
    .other_phrase = "and `se` is the standard error of the ratio itself",
    .advice = "An estimate needs its standard error, or else limits, t, z or p"};

static void from_variance(const fid_sense_t *sense, const fid_cells_t *cells, fid_converted_t *out)
{
    (void)sense;
    for (size_t i = 0; i < cells->count; i++) {
        out->se[i] = sqrt(cells->of[FID_COLUMN_VARIANCE][i]);
        if (out->se[i] == 0)
            fid_mark(&out->mark[i], FID_MARK_ZERO + FID_COLUMN_SE);
    }
    fid_standardise(cells, out);
}

const fid_form_t fid_form_variance = {.column = FID_COLUMN_VARIANCE,
                                      .needs = FID_COLUMN(ESTIMATE) | FID_COLUMN(VARIANCE),
                                      .traits = TRAITS,
                                      .kind = FID_KIND_ESTIMATE,
                                      .convert = from_variance,
                                      .phrase = "with the variance `variance`",
                                      .advice = "A variance needs its estimate"};

static void mark_limits(const fid_sense_t *sense, const fid_cells_t *cells, fid_converted_t *out)
{
    for (size_t i = 0; i < cells->count; i++) {
        double lower = cells->of[FID_COLUMN_CI_LOWER][i], upper = cells->of[FID_COLUMN_CI_UPPER][i];
        double estimate = cells->of[sense->estimate][i];
        if (lower > upper)
            fid_mark(&out->mark[i], FID_FAULT_REVERSED_LIMITS);
        else if (estimate < lower || estimate > upper)
            fid_mark(&out->mark[i], FID_MARK_OUTSIDE_LIMITS);
        else if (lower == upper)
            fid_mark(&out->mark[i], FID_MARK_ZERO + FID_COLUMN_SE);
        else if (sense->is_ratio && lower <= 0)
            fid_mark(&out->mark[i], FID_MARK_INFINITE + FID_COLUMN_SE);
    }
}

static void from_limits(const fid_sense_t *sense, const fid_cells_t *cells, fid_converted_t *out)
{
    const double *lower = cells->of[FID_COLUMN_CI_LOWER], *upper = cells->of[FID_COLUMN_CI_UPPER];
    mark_limits(sense, cells, out);
    for (size_t i = 0; i < cells->count; i++)
        out->se[i] = sense->is_ratio ? upper[i] / lower[i] : upper[i] - lower[i];
    if (sense->is_ratio)
        fid_log_each(out->se, cells->count);
    double z = fid_normal_critical(sense->ci_level), quantile = z, last_df = NAN;
    for (size_t i = 0; i < cells->count; i++) {
        double df = sense->df == FID_DF_SENT ? cells->of[FID_COLUMN_DF][i] : sense->common_df;
        if (sense->df != FID_DF_NONE && df > 0 && df != last_df) {
            quantile = fid_student_from_z(z, fid_min(df, FID_MAX_DF));
            last_df = df;
        }
        out->se[i] /= 2 * quantile;
    }
    fid_standardise(cells, out);
}

const fid_form_t fid_form_limits = {
    .column = FID_COLUMN_CI_LOWER,
    .needs = FID_COLUMN(ESTIMATE) | FID_COLUMN(CI_LOWER) | FID_COLUMN(CI_UPPER),
    .traits = TRAITS,
    .kind = FID_KIND_ESTIMATE,
    .convert = from_limits,
    .phrase = "with confidence limits from `ci_lower` to `ci_upper`",
    .advice = "Limits come in pairs, beside their estimate"};
