/* The null mass is the LFDR's mean over K; the LFDR that is reported is the one at K's upper limit.
 */
#include "method/paper.h"

const fid_method_descriptor_t fid_method_propagated = {
    .null_band = FID_GRID_NULL_BAND,
    .lfdr = FID_SCORE_LIMIT,
    .columns = fid_paper_columns,
    .fit = fid_paper_fit,
    .rows = fid_paper_rows,
    .mass = FID_SCORE_MASS,
    .averaged = fid_confidence_quadrature,
};
