/* The LFDR's mean over K is both the null mass and the LFDR that is reported. */
#include "method/paper.h"

const fid_method_descriptor_t fid_method_elfdr = {
    .null_band = FID_GRID_NULL_BAND,
    .lfdr = FID_SCORE_MASS,
    .plotted = fid_confidence_quadrature,
    .columns = fid_paper_columns,
    .fit = fid_paper_fit,
    .rows = fid_paper_rows,
    .mass = FID_SCORE_MASS,
    .averaged = fid_confidence_quadrature,
};
