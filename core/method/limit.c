/* Everything comes from the mixture at K's upper limit. */
#include "method/paper.h"

const fid_method_descriptor_t fid_method_limit = {
    .null_band = FID_GRID_NULL_BAND,
    .lfdr = FID_SCORE_LIMIT,
    .columns = fid_paper_columns,
    .fit = fid_paper_fit,
    .rows = fid_paper_rows,
    .mass = FID_SCORE_LIMIT,
    .averaged = fid_quadrature_at_limit,
};
