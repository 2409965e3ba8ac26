#include "method/paper.h"

#include "maths/vector.h"
#include "score/scoring.h"
#include "sets/hierarchical.h"

uint64_t fid_paper_columns(const fid_plan_t *plan)
{
    return (fid_plan_needs(plan, FID_NEEDS_DISTRIBUTION) ? FID_BIT(plan->method->mass) : 0) |
           (fid_plan_needs(plan, FID_NEEDS_SHRUNK) ? FID_BIT(FID_SCORE_SHRUNK) : 0);
}

static fid_status_t fill(const fid_study_t *study, fid_score_t score,
                         fid_status_t (*scorer)(const fid_study_t *, fid_quadrature_t, double *))
{
    fid_quadrature_t quadrature;
    if (!study->scores.of[score])
        return FID_OK;
    FID_TRY(study->plan->method->averaged(&study->mixture->fit, study->work, &quadrature));
    return scorer(study, quadrature, study->scores.of[score]);
}

fid_status_t fid_paper_fit_shrunk(fid_study_t *study)
{
    return fill(study, FID_SCORE_SHRUNK, fid_score_shrunk);
}

fid_status_t fid_paper_fit(fid_study_t *study)
{
    FID_TRY(fill(study, FID_SCORE_MASS, fid_score_lfdr));
    return fid_paper_fit_shrunk(study);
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

void fid_paper_rows(fid_block_t *block)
{
    const fid_analysis_t *analysis = block->analysis;
    fid_column_t mass = {analysis->scores.of[analysis->plan.method->mass], false};
    block->null_mass = fid_column_block(mass, block->first, block->count, 0, block->spare[6]);
    if (block->out[FID_FIELD_NULL_MASS])
        fid_block_copy(block, mass, 0, block->out[FID_FIELD_NULL_MASS]);
    if (analysis->plan.reading.squared) {
        if (block->needs & FID_NEEDS_SET)
            fid_block_ellipsoids(block);
        return;
    }
    if (block->needs & (FID_NEEDS_SET | FID_NEEDS_SIDES | FID_NEEDS_MEDIAN))
        gather_sides(block);
    fid_block_intervals(block);
    fid_block_moments(block);
    fid_block_probabilities(block);
}
