/* Highest-density sets for a vector parameter: the null value, and an ellipsoid of this radius in
 * Mahalanobis distance around the estimate. */
#include "sets/block.h"

#include "maths/chi_square.h"
#include "sets/sets.h"

static void exact_radius(const void *context, const double *score, const double *df, size_t count,
                         double *out)
{
    (void)context;
    for (size_t i = 0; i < count; i++)
        out[i] = isfinite(score[i]) ? fid_chi_from_z(score[i], df[i]) : 0;
}

fid_status_t fid_ellipsoids_tabulate(fid_surface_t *radius, fid_span_t span, const fid_work_t *work)
{
    *radius = (fid_surface_t){.exact = exact_radius, .step = 1.0 / 64};
    span.low = -3;
    span.high = 3;
    return fid_surface_tabulate(radius, span, work->kept, work->host);
}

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
