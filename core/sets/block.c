#include "sets/block.h"

#include "maths/chi_square.h"
#include "maths/normal.h"
#include "maths/student.h"
#include "maths/vector.h"

#include <string.h>

static void exact_radius(const void *context, const double *score, const double *df, size_t count,
                         double *out)
{
    (void)context;
    for (size_t i = 0; i < count; i++)
        out[i] = isfinite(score[i]) ? fid_chi_from_z(score[i], df[i]) : 0;
}

static fid_status_t tabulate_radius(fid_surface_t *radius, fid_span_t span, const fid_work_t *work)
{
    *radius = (fid_surface_t){.exact = exact_radius, .step = 1.0 / 64};
    span.low = -3;
    span.high = 3;
    return fid_surface_tabulate(radius, span, work->kept, work->host);
}

fid_status_t fid_block_tabulate(fid_analysis_t *analysis, const fid_work_t *work)
{
    const fid_plan_t *plan = &analysis->plan;
    fid_span_t span = analysis->statistics.df_span;
    if (plan->reading.dimension > 0)
        return tabulate_radius(&analysis->from_z, span, work);
    if (!analysis->statistics.df.values || plan->reading.squared)
        return FID_OK;
    span.uses = fid_plan_needs(plan, FID_NEEDS_THRESHOLD) ? 2 * analysis->statistics.rows : 0;
    FID_TRY(fid_student_tabulate_to_z(&analysis->to_z, span, work));
    /* The same for any of the fields, so that none depends on which others are asked for. */
    span.uses = fid_plan_needs(plan, FID_NEEDS_EFFECTS) ? 3 * analysis->statistics.rows : 0;
    return fid_student_tabulate_from_z(&analysis->from_z, span, work);
}

static void gather_nulls(fid_block_t *block, double *mean, double *sd)
{
    const fid_analysis_t *analysis = block->analysis;
    fid_fill(mean, block->count, fid_or(analysis->whole.null_mean, 0));
    fid_fill(sd, block->count, fid_or(analysis->whole.null_sd, 1));
    for (size_t i = 0; analysis->groups && analysis->plan.empirical_null && i < block->count; i++) {
        if (!isnan(block->z[i])) {
            mean[i] = analysis->groups[analysis->group_of[block->first + i]].null_mean;
            sd[i] = analysis->groups[analysis->group_of[block->first + i]].null_sd;
        }
    }
    block->null_mean = mean;
    block->null_sd = sd;
}

void fid_block_gather(fid_block_t *block)
{
    const fid_statistics_t *statistics = &block->analysis->statistics;
    size_t first = block->first, count = block->count;
    block->null_value = fid_column_block(statistics->null_value, first, count, 0, block->spare[0]);
    block->estimate = fid_column_block(statistics->estimate, first, count, NAN, block->spare[1]);
    block->se = fid_column_block(statistics->se, first, count, 1, block->spare[2]);
    block->df = statistics->df.values
                    ? fid_column_block(statistics->df, first, count, 1, block->spare[3])
                    : NULL;
    gather_nulls(block, block->spare[4], block->spare[5]);
}

void fid_block_copy(const fid_block_t *block, fid_column_t column, double absent, double *out)
{
    memmove(out, fid_column_block(column, block->first, block->count, absent, out),
            block->count * sizeof *out);
}

/* C comes from the pivot z(effect) ~ N(null_mean, null_sd^2), so it agrees with the row's z under
 * any null. */
FID_VECTORISED void fid_block_to_effects(const fid_block_t *block, double *values)
{
    size_t count = block->count;
    double pivot[FID_BLOCK];
    for (size_t i = 0; i < count; i++)
        pivot[i] = block->null_mean[i] - block->null_sd[i] * values[i];
    for (size_t i = 0; block->df && i < count; i++)
        pivot[i] = isnan(block->z[i]) ? NAN : pivot[i];
    if (block->df)
        fid_student_block_from_z(&block->analysis->from_z, block->df, count, pivot);
    for (size_t i = 0; i < count; i++) {
        double effect = block->estimate[i] - block->se[i] * pivot[i],
               null_value = block->null_value[i];
        values[i] = isnan(values[i]) ? null_value : effect;
    }
}

void fid_block_ordinary(const fid_block_t *block, fid_tail_t tail, double *out)
{
    fid_fill(out, block->count, fid_tail_score(tail));
    fid_block_to_effects(block, out);
}
