/* The null mass is the caller's own LFDR. */
#include "method/paper.h"

static fid_status_t fit(fid_study_t *study)
{
    const fid_sample_t *sample = study->sample;
    double *mass = study->scores.of[FID_SCORE_MASS];
    for (size_t row = 0; mass && row < sample->rows; row++)
        mass[row] = isnan(sample->z[row]) ? NAN : fid_column_at(sample->given_lfdr, row, NAN);
    return fid_paper_fit_shrunk(study);
}

const fid_method_descriptor_t fid_method_given = {
    .lacks = FID_NEEDS_LFDR_LIMITS,
    .stands_alone = true,
    .lfdr = FID_SCORE_MASS,
    .columns = fid_paper_columns,
    .fit = fit,
    .rows = fid_paper_rows,
    .mass = FID_SCORE_MASS,
    .averaged = fid_confidence_quadrature,
};
