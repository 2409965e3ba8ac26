/* Highest-density sets for a vector parameter: the null value, and an ellipsoid of this radius in
 * Mahalanobis distance around the estimate. */
#include "sets/hierarchical.h"

void fid_block_ellipsoids(const fid_block_t *block)
{
    double score[FID_BLOCK], *const *out = block->out;
    for (size_t i = 0; i < block->count; i++) {
        double excluded =
            fid_set_excluded(block->analysis->plan.choices.level, block->null_mass[i]);
        score[i] = isnan(excluded) ? NAN : -fid_normal_quantile(excluded);
    }
    if (out[FID_FIELD_RADIUS])
        fid_surface_block(&block->analysis->from_z, score, block->df, block->count,
                          out[FID_FIELD_RADIUS]);
    for (size_t i = 0; out[FID_FIELD_INCLUDES_NULL] && i < block->count; i++)
        out[FID_FIELD_INCLUDES_NULL][i] = block->null_mass[i] > 0 || block->z[i] <= score[i];
}
