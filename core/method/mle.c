/* Everything comes from the mixture at the maximum of the likelihood, as if pi0 were known. */
#include "method/paper.h"

const fid_method_descriptor_t fid_method_mle = {
    .null_band = FID_GRID_NULL_BAND,
    .lfdr = FID_SCORE_MASS,
    .plotted = fid_quadrature_at_mle,
    .columns = fid_paper_columns,
    .fit = fid_paper_fit,
    .rows = fid_paper_rows,
    .mass = FID_SCORE_MASS,
    .averaged = fid_quadrature_at_mle,
};
