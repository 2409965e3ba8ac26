/* The ordinary confidence distribution, with no mass at the null value. */
#include "method/paper.h"

const fid_method_descriptor_t fid_method_confidence = {
    .lacks = FID_NEEDS_LFDR_LIMITS,
    .stands_alone = true,
    .lfdr = FID_SCORE_NONE,
    .columns = fid_paper_columns,
    .fit = fid_paper_fit,
    .rows = fid_paper_rows,
    .mass = FID_SCORE_NONE,
    .averaged = fid_confidence_quadrature,
};
