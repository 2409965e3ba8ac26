/* A test statistic, with or without its estimate. */
#include "form/descriptor.h"

#include "maths/vector.h"

#include <string.h>

#define TRAITS (FID_FORM_EFFECTS | FID_FORM_CHECKED)

/* The other meaning is F or chi-square on one degree of freedom, the square of t or z. */
static void with_estimate(const fid_sense_t *sense, const fid_cells_t *cells, fid_converted_t *out)
{
    const double *sent = cells->of[sense->form->column];
    for (size_t i = 0; i < cells->count; i++)
        out->statistic[i] = sense->other_meaning
                                ? copysign(sqrt(sent[i]), out->estimate[i] - sense->tested_null)
                                : sent[i];
    fid_recover_se(cells, sense->tested_null, out);
}

static const char t_advice[] =
    "A t statistic needs `df`, or `p` to solve it from. If the statistic "
    "is normal, send it as `z`";

const fid_form_t fid_form_estimate_t = {.column = FID_COLUMN_T,
                                        .needs = FID_COLUMN(ESTIMATE) | FID_COLUMN(T),
                                        .needs_one_of = FID_COLUMN(DF) | FID_COLUMN(P),
                                        .traits = TRAITS | FID_FORM_STUDENT,
                                        .kind = FID_KIND_ESTIMATE,
                                        .convert = with_estimate,
                                        .phrase = "with the t statistic `t`",
                                        .advice = t_advice};

const fid_form_t fid_form_estimate_z = {.column = FID_COLUMN_Z,
                                        .needs = FID_COLUMN(ESTIMATE) | FID_COLUMN(Z),
                                        .traits = TRAITS | FID_FORM_NORMAL,
                                        .kind = FID_KIND_ESTIMATE,
                                        .convert = with_estimate,
                                        .phrase = "with the z statistic `z`"};

/* Beside a column of ratios, tools report z. */
const fid_form_t fid_form_estimate_statistic = {
    .column = FID_COLUMN_STATISTIC,
    .needs = FID_COLUMN(ESTIMATE) | FID_COLUMN(STATISTIC),
    .needs_one_of = FID_COLUMN(DF) | FID_COLUMN(P) | FID_COLUMN(RATIO),
    .traits = TRAITS | FID_FORM_NORMAL | FID_FORM_STUDENT,
    .kind = FID_KIND_ESTIMATE,
    .convert = with_estimate,
    .phrase = "and `statistic` is its ratio to its standard error",
    .other_phrase = "and `statistic` is the square of its ratio to its standard error",
    .advice = "A column called \"statistic\" does not say which statistic it is. Name it with "
              "`t_column`, `z_column` or `chisq_column`"};

/* The statistic is its own estimate, with an se of 1. */
static void alone(const fid_sense_t *sense, const fid_cells_t *cells, fid_converted_t *out)
{
    memcpy(out->estimate, cells->of[sense->form->column], cells->count * sizeof(double));
    fid_fill(out->se, cells->count, 1);
    for (size_t i = 0; i < cells->count; i++)
        out->statistic[i] = out->estimate[i] - cells->null_value[i];
}

const fid_form_t fid_form_t_with_df = {.column = FID_COLUMN_T,
                                       .needs = FID_COLUMN(T),
                                       .needs_one_of = FID_COLUMN(DF),
                                       .traits = TRAITS | FID_FORM_STUDENT,
                                       .convert = alone,
                                       .phrase = "`t` is a t statistic",
                                       .advice = t_advice};

const fid_form_t fid_form_t_with_p = {.column = FID_COLUMN_T,
                                      .needs = FID_COLUMN(T),
                                      .needs_one_of = FID_COLUMN(P),
                                      .traits = TRAITS | FID_FORM_STUDENT,
                                      .convert = alone,
                                      .phrase = "`t` is a t statistic"};

const fid_form_t fid_form_z = {.column = FID_COLUMN_Z,
                               .needs = FID_COLUMN(Z),
                               .traits = TRAITS | FID_FORM_NORMAL,
                               .convert = alone,
                               .phrase = "`z` is a z statistic"};

const fid_form_t fid_form_chisq = {.column = FID_COLUMN_CHISQ,
                                   .needs = FID_COLUMN(CHISQ),
                                   .needs_one_of = FID_COLUMN(DF),
                                   .traits = FID_FORM_SQUARED | FID_FORM_CHECKED,
                                   .convert = alone,
                                   .phrase = "`chisq` is a chi-square statistic",
                                   .advice = "A chi-square statistic needs `df`"};
