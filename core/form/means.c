/* Means with their sds and sizes: of two arms, or of one.
 *
 * A difference has Welch's variance, s1^2 / n1 + s0^2 / n0, and Satterthwaite's df. The log of a
 * ratio has the same by the delta method, with each term divided by its mean squared. */
#include "form/descriptor.h"

#include "maths/vector.h"

typedef struct {
    fid_column_id_t mean, sd, variance, n;
    fid_mark_t negative;
} arm_columns_t;

static const arm_columns_t treated = {FID_COLUMN_MEAN, FID_COLUMN_SD, FID_COLUMN_VARIANCE,
                                      FID_COLUMN_N, FID_FAULT_NEGATIVE_MEAN};
static const arm_columns_t control = {FID_COLUMN_CONTROL_MEAN, FID_COLUMN_CONTROL_SD,
                                      FID_COLUMN_CONTROL_VARIANCE, FID_COLUMN_CONTROL_N,
                                      FID_FAULT_NEGATIVE_CONTROL_MEAN};

/* The variance of an arm's mean, or of its log. */
static void find_variance(const fid_cells_t *cells, const arm_columns_t *arm, bool of_log,
                          double *variance, uint8_t *marks)
{
    const double *mean = cells->of[arm->mean], *sd = cells->of[arm->sd], *n = cells->of[arm->n];
    for (size_t i = 0; i < cells->count; i++) {
        double spread = sd ? sd[i] * sd[i] : cells->of[arm->variance][i];
        variance[i] = spread / (of_log ? n[i] * mean[i] * mean[i] : n[i]);
        if (of_log && mean[i] <= 0)
            fid_mark(&marks[i], mean[i] < 0 ? arm->negative : FID_MARK_ZERO + arm->mean);
        else if (n[i] < 2)
            fid_mark(&marks[i], FID_MARK_LONE_MEASUREMENT);
    }
}

static void finish(const fid_cells_t *cells, fid_converted_t *out)
{
    for (size_t i = 0; i < cells->count; i++) {
        out->se[i] = sqrt(out->se[i]);
        if (!isnormal(out->se[i]))
            fid_mark(&out->mark[i],
                     (out->se[i] < 1 ? FID_MARK_ZERO : FID_MARK_INFINITE) + FID_COLUMN_SE);
    }
    fid_standardise(cells, out);
}

static void from_two_means(const fid_sense_t *sense, const fid_cells_t *cells, fid_converted_t *out)
{
    bool is_ratio = sense->effect == FID_EFFECT_RATIO;
    double of_control[FID_BLOCK];
    find_variance(cells, &treated, is_ratio, out->se, out->mark);
    find_variance(cells, &control, is_ratio, of_control, out->mark);
    for (size_t i = 0; i < cells->count; i++) {
        double mean = cells->of[treated.mean][i], base = cells->of[control.mean][i];
        out->estimate[i] = is_ratio ? mean / base : mean - base;
        out->se[i] += of_control[i];
        double share = out->control_share[i] = of_control[i] / out->se[i];
        out->df[i] = 1 / (share * share / (cells->of[control.n][i] - 1) +
                          (1 - share) * (1 - share) / (cells->of[treated.n][i] - 1));
    }
    if (is_ratio)
        fid_log_each(out->estimate, cells->count);
    finish(cells, out);
}

#define MEANS_AND_SIZES                                                                            \
    (FID_COLUMN(MEAN) | FID_COLUMN(N) | FID_COLUMN(CONTROL_MEAN) | FID_COLUMN(CONTROL_N))
#define TRAITS (FID_FORM_EFFECTS | FID_FORM_RAW | FID_FORM_OWN_DF)

const fid_form_t fid_form_two_means = {
    .column = FID_COLUMN_MEAN,
    .needs = MEANS_AND_SIZES | FID_COLUMN(SD) | FID_COLUMN(CONTROL_SD),
    .traits = TRAITS | FID_FORM_ARMS,
    .kind = FID_KIND_RATIO,
    .convert = from_two_means,
    .phrase = "`mean`, with its `sd` and `n`, is compared with the control's",
    .advice = "Two arms need `mean`, `sd`, `n`, `control_mean`, `control_sd` and `control_n`, or a "
              "row each, with `arm` and the option `control`"};

const fid_form_t fid_form_two_means_by_variance = {
    .column = FID_COLUMN_MEAN,
    .needs = MEANS_AND_SIZES | FID_COLUMN(VARIANCE) | FID_COLUMN(CONTROL_VARIANCE),
    .traits = TRAITS | FID_FORM_ARMS,
    .kind = FID_KIND_RATIO,
    .convert = from_two_means,
    .phrase = "`mean`, with its `variance` and `n`, is compared with the control's"};

static void from_mean(const fid_sense_t *sense, const fid_cells_t *cells, fid_converted_t *out)
{
    (void)sense;
    find_variance(cells, &treated, false, out->se, out->mark);
    for (size_t i = 0; i < cells->count; i++) {
        out->estimate[i] = cells->of[treated.mean][i];
        out->df[i] = cells->of[treated.n][i] - 1;
    }
    finish(cells, out);
}

const fid_form_t fid_form_mean = {
    .column = FID_COLUMN_MEAN,
    .needs = FID_COLUMN(MEAN) | FID_COLUMN(SD) | FID_COLUMN(N),
    .traits = TRAITS,
    .kind = FID_KIND_ESTIMATE,
    .convert = from_mean,
    .phrase = "Each row is the mean `mean`, with its `sd` and `n`",
    .advice = "A mean needs the sd and the number of its measurements. If it has a standard error, "
              "name the mean with `estimate_column`"};
