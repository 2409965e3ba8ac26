/* Moments and tail probabilities of the hierarchical distribution. */
#include "sets/hierarchical.h"

#include "maths/normal.h"
#include "maths/student.h"
#include "maths/vector.h"

#include <float.h>

/* A null far from N(0, 1) can carry the centre of a t on few df past any double. */
#define FARTHEST_CENTRE (DBL_MAX / 4)

/* With df, z is a compressed t. Shrinking in proportion keeps the estimate's own scale. */
static double unit_of_location(const fid_block_t *block, size_t i, double offset)
{
    double z = fid_clamp(block->z[i], -FID_MAX_POSITION, FID_MAX_POSITION);
    bool on_z_scale = !block->analysis->plan.kernel.family->has_df;
    return on_z_scale && fabs(z) > 1e-6 ? fid_clamp(offset / z, -DBL_MAX, DBL_MAX)
                                        : block->se[i] * block->null_sd[i];
}

static double spread_of(const fid_block_t *block, size_t i, double offset)
{
    double null = block->null_mass[i], df = block->df ? block->df[i] : INFINITY;
    double inflation = df > 2 ? 1 / (1 - 2 / df) : INFINITY; /* a t has no variance below that */
    double scale = block->se[i] * block->null_sd[i] * sqrt(inflation);
    return null < 1 ? sqrt(1 - null) * hypot(scale, sqrt(null) * offset) : 0;
}

void fid_block_moments(const fid_block_t *block)
{
    double *const *out = block->out;
    if (!out[FID_FIELD_MEAN] && !out[FID_FIELD_SD] && !out[FID_FIELD_SHRUNK])
        return;
    double centre[FID_BLOCK] = {0};
    fid_block_to_effects(block, centre);
    for (size_t i = 0; i < block->count; i++) {
        centre[i] = fid_clamp(centre[i], -FARTHEST_CENTRE, FARTHEST_CENTRE);
        double offset = centre[i] - block->null_value[i];
        if (out[FID_FIELD_MEAN])
            out[FID_FIELD_MEAN][i] = centre[i] - block->null_mass[i] * offset;
        if (out[FID_FIELD_SD])
            out[FID_FIELD_SD][i] = spread_of(block, i, offset);
        if (out[FID_FIELD_SHRUNK])
            out[FID_FIELD_SHRUNK][i] =
                block->null_value[i] +
                unit_of_location(block, i, offset) *
                    block->analysis->scores.of[FID_SCORE_SHRUNK][block->first + i];
    }
}

/* P(side * effect > side * threshold) */
static void threshold_probability(const fid_block_t *block, double side, double *out)
{
    const fid_plan_t *plan = &block->analysis->plan;
    for (size_t i = 0; i < block->count; i++) {
        double ratio =
            fid_clamp((block->estimate[i] - plan->threshold) / block->se[i], -1e150, 1e150);
        out[i] = isnan(block->z[i]) ? NAN : ratio;
    }
    if (block->df)
        fid_student_block_to_z(&block->analysis->to_z, block->df, block->count, out);
    for (size_t i = 0; i < block->count; i++)
        out[i] = (out[i] - block->null_mean[i]) / block->null_sd[i];
    fid_normal_above_each(out, block->count, -side);
    for (size_t i = 0; i < block->count; i++)
        out[i] = (1 - block->null_mass[i]) * out[i] +
                 (side * block->null_value[i] > side * plan->threshold ? block->null_mass[i] : 0);
}

void fid_block_probabilities(const fid_block_t *block)
{
    double *const *out = block->out;
    for (size_t i = 0; out[FID_FIELD_PROB_POSITIVE] && i < block->count; i++)
        out[FID_FIELD_PROB_POSITIVE][i] = block->above[i];
    for (size_t i = 0; out[FID_FIELD_PROB_NEGATIVE] && i < block->count; i++)
        out[FID_FIELD_PROB_NEGATIVE][i] = block->below[i];
    for (size_t i = 0; out[FID_FIELD_LFSR] && i < block->count; i++)
        out[FID_FIELD_LFSR][i] = block->null_mass[i] + fid_min(block->below[i], block->above[i]);
    if (out[FID_FIELD_PROB_ABOVE])
        threshold_probability(block, 1, out[FID_FIELD_PROB_ABOVE]);
    if (out[FID_FIELD_PROB_BELOW])
        threshold_probability(block, -1, out[FID_FIELD_PROB_BELOW]);
}
