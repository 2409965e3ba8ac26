/* Fields are made on demand, a block at a time, so a reply never needs them all in memory. */
#include "sets/block.h"

#include "maths/normal.h"
#include "maths/student.h"
#include "maths/vector.h"
#include "score/scoring.h"

#include <string.h>

#define QUANTILE_FIELDS (FID_SET_FIELDS | FID_ORDINARY_FIELDS | FID_FIELD(MEDIAN))

fid_status_t fid_block_tabulate(fid_analysis_t *analysis, const fid_work_t *work)
{
    const fid_plan_t *plan = &analysis->plan;
    fid_span_t span = analysis->statistics.df_span;
    if (plan->reading.dimension > 0)
        return fid_ellipsoids_tabulate(&analysis->from_z, span, work);
    if (!analysis->statistics.df.values || plan->reading.squared)
        return FID_OK;
    span.uses = fid_plan_wants(plan, FID_THRESHOLD_FIELDS) ? 2 * analysis->statistics.rows : 0;
    FID_TRY(fid_student_tabulate_to_z(&analysis->to_z, span, work));
    span.uses = fid_plan_wants(plan, QUANTILE_FIELDS) ? 3 * analysis->statistics.rows : 0;
    return fid_student_tabulate_from_z(&analysis->from_z, span, work);
}

static fid_column_t score_column(const fid_analysis_t *analysis, fid_score_t score)
{
    return (fid_column_t){analysis->scores.of[score], false};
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

/* The smaller side comes from its own tail, and the larger from that. */
FID_VECTORISED static void gather_sides(fid_block_t *block)
{
    size_t count = block->count;
    double tail[FID_BLOCK];
    for (size_t i = 0; i < count; i++)
        tail[i] = fabs(block->z[i]);
    fid_normal_above_each(tail, count, 1);
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        double real = 1 - block->null_mass[i], smaller = real * tail[i], larger = real - smaller;
        block->below[i] = block->z[i] > 0 ? smaller : larger;
        block->above[i] = block->z[i] > 0 ? larger : smaller;
    }
}

static void gather(fid_block_t *block)
{
    const fid_analysis_t *analysis = block->analysis;
    const fid_statistics_t *statistics = &analysis->statistics;
    size_t first = block->first, count = block->count;
    fid_column_t mass = score_column(analysis, fid_score_of_mass(analysis->plan.method));
    block->null_mass = fid_column_block(mass, first, count, 0, block->spare[0]);
    block->estimate = fid_column_block(statistics->estimate, first, count, NAN, block->spare[1]);
    block->se = fid_column_block(statistics->se, first, count, 1, block->spare[2]);
    block->df = statistics->df.values
                    ? fid_column_block(statistics->df, first, count, 1, block->spare[3])
                    : NULL;
    gather_nulls(block, block->spare[4], block->spare[5]);
    if (block->wanted & (FID_SET_FIELDS | FID_SIGN_FIELDS | FID_FIELD(MEDIAN)))
        gather_sides(block);
}

static void copy_field(const fid_block_t *block, fid_field_t field, fid_column_t column,
                       double absent)
{
    double *out = block->out[field];
    if (out)
        memmove(out, fid_column_block(column, block->first, block->count, absent, out),
                block->count * sizeof *out);
}

static void copy_scores(const fid_block_t *block)
{
    const fid_analysis_t *analysis = block->analysis;
    const fid_plan_t *plan = &analysis->plan;
    copy_field(block, FID_FIELD_ESTIMATE, analysis->statistics.estimate, NAN);
    copy_field(block, FID_FIELD_SE, analysis->statistics.se, 1);
    copy_field(block, FID_FIELD_DF, analysis->statistics.df, NAN);
    copy_field(block, FID_FIELD_Z, (fid_column_t){analysis->statistics.z, false}, NAN);
    copy_field(block, FID_FIELD_LFDR, score_column(analysis, fid_score_of_lfdr(plan->method)), NAN);
    copy_field(block, FID_FIELD_NULL_MASS, score_column(analysis, fid_score_of_mass(plan->method)),
               0);
    copy_field(block, FID_FIELD_Q_VALUE, score_column(analysis, FID_SCORE_Q_VALUE), NAN);
    copy_field(block, FID_FIELD_LFDR_LOWER, score_column(analysis, FID_SCORE_LFDR_LOWER), NAN);
    copy_field(block, FID_FIELD_LFDR_UPPER, score_column(analysis, FID_SCORE_LFDR_UPPER), NAN);
    for (size_t i = 0; block->out[FID_FIELD_DISCOVERY] && i < block->count; i++)
        block->out[FID_FIELD_DISCOVERY][i] =
            analysis->scores.of[FID_SCORE_Q_VALUE][block->first + i] <= plan->fdr;
    /* A p that was sent comes back as it was, not by way of z. */
    bool echo = analysis->statistics.p.values && !plan->empirical_null && isnan(plan->null_sd);
    copy_field(block, FID_FIELD_P,
               echo ? analysis->statistics.p : (fid_column_t){analysis->statistics.z, false}, NAN);
    if (block->out[FID_FIELD_P] && !echo)
        fid_p_values(plan->kernel.alternative, block->out[FID_FIELD_P], block->count);
}

static void blank_skipped(const fid_block_t *block)
{
    const fid_summary_t *whole = &block->analysis->whole;
    for (size_t i = 0; whole->n_used < whole->n && i < block->count; i++)
        for (int field = 0; isnan(block->z[i]) && field < FID_FIELD_COUNT; field++)
            if (block->out[field])
                block->out[field][i] = NAN;
}

static void make_fields(fid_block_t *block)
{
    copy_scores(block);
    if (block->wanted &
        ((FID_MASS_FIELDS & ~FID_FIELD(NULL_MASS)) | FID_ORDINARY_FIELDS | FID_FIELD(SHRUNK))) {
        gather(block);
        if (block->analysis->plan.reading.dimension > 0) {
            fid_block_ellipsoids(block);
        } else {
            fid_block_intervals(block);
            fid_block_moments(block);
            fid_block_probabilities(block);
        }
    }
    blank_skipped(block);
}

void fid_analysis_rows(const fid_analysis_t *analysis, size_t first, size_t count,
                       double *const columns[FID_FIELD_COUNT])
{
    fid_fields_t wanted = 0;
    for (unsigned field = 0; field < FID_FIELD_COUNT; field++)
        wanted |= columns[field] ? analysis->plan.choices.fields & FID_BIT(field) : 0;
    fid_block_t block;
    block.analysis = analysis;
    block.wanted = wanted;
    for (size_t done = 0; done < count; done += FID_BLOCK) {
        block.first = first + done;
        block.count = fid_min_size(FID_BLOCK, count - done);
        block.z = analysis->statistics.z + block.first;
        for (unsigned field = 0; field < FID_FIELD_COUNT; field++)
            block.out[field] = wanted & FID_BIT(field) ? columns[field] + done : NULL;
        make_fields(&block);
    }
}
