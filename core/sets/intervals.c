/* The ordinary interval, fixed-tail intervals, highest-density sets and the median. */
#include "sets/block.h"

#include "maths/student.h"
#include "maths/vector.h"
#include "sets/sets.h"

/* C comes from the pivot z(effect) ~ N(null_mean, null_sd^2), so it agrees with the row's z under
 * any null. */
FID_VECTORISED void fid_block_to_effects(const fid_block_t *block, double *values)
{
    size_t count = block->count;
    double pivot[FID_BLOCK], null_value = block->analysis->plan.choices.null_value;
    for (size_t i = 0; i < count; i++)
        pivot[i] = block->null_mean[i] - block->null_sd[i] * values[i];
    for (size_t i = 0; block->df && i < count; i++)
        pivot[i] = isnan(block->z[i]) ? NAN : pivot[i];
    if (block->df)
        fid_student_block_from_z(&block->analysis->from_z, block->df, count, pivot);
    for (size_t i = 0; i < count; i++) {
        double effect = block->estimate[i] - block->se[i] * pivot[i];
        values[i] = isnan(values[i]) ? null_value : effect;
    }
}

static void quantiles(const fid_block_t *block, fid_tail_t tail, fid_score_t drawn, double *out)
{
    const double *draws = block->analysis->scores.of[drawn];
    for (size_t i = 0; i < block->count; i++)
        out[i] = draws ? draws[block->first + i]
                       : fid_set_quantile(tail, block->null_mass[i],
                                          (fid_tail_t){block->below[i], block->above[i]});
    fid_block_to_effects(block, out);
}

static void ordinary_quantiles(const fid_block_t *block, fid_tail_t tail, double *out)
{
    fid_fill(out, block->count, fid_set_ordinary_quantile(tail));
    fid_block_to_effects(block, out);
}

typedef struct {
    double lower[FID_BLOCK], upper[FID_BLOCK];
} ends_t;

/* The grid counts effects within the band as null, so the interval keeps as much of the band as the
 * ordinary interval has. */
FID_VECTORISED static void fixed_tails(const fid_block_t *block, const ends_t *ordinary,
                                       ends_t *set)
{
    const fid_plan_t *plan = &block->analysis->plan;
    quantiles(block, plan->lower_tail, FID_SCORE_DRAWN_LOWER, set->lower);
    quantiles(block, plan->upper_tail, FID_SCORE_DRAWN_UPPER, set->upper);
    for (size_t i = 0; plan->null_band > 0 && i < block->count; i++) {
        double band = plan->null_band * block->se[i] * block->null_sd[i];
        set->lower[i] =
            fid_min(set->lower[i], fid_max(plan->choices.null_value - band, ordinary->lower[i]));
        set->upper[i] =
            fid_max(set->upper[i], fid_min(plan->choices.null_value + band, ordinary->upper[i]));
    }
}

static void highest_density(const fid_block_t *block, ends_t *set)
{
    double level = block->analysis->plan.choices.level;
    for (size_t i = 0; i < block->count; i++) {
        double excluded = fid_set_excluded(level, block->null_mass[i]);
        set->lower[i] = isnan(excluded) ? NAN : fid_normal_quantile(excluded / 2);
        set->upper[i] = -set->lower[i];
    }
    fid_block_to_effects(block, set->lower);
    fid_block_to_effects(block, set->upper);
    for (size_t i = 0; i < block->count; i++)
        if (!(block->null_mass[i] < level))
            set->lower[i] = set->upper[i] = NAN;
}

/* A row whose se could not be recovered has a test but no effect size. */
FID_VECTORISED static void deliver(const fid_block_t *block, fid_field_t field,
                                   const double *values)
{
    double *out = block->out[field];
    for (size_t i = 0; out && i < block->count; i++) {
        double value = values[i];
        out[i] = isnan(block->se[i]) ? NAN : value;
    }
}

static void hierarchical_sets(const fid_block_t *block, const ends_t *ordinary)
{
    const fid_plan_t *plan = &block->analysis->plan;
    bool densest = plan->shape == FID_SHAPE_HIGHEST_DENSITY;
    ends_t set;
    if (densest)
        highest_density(block, &set);
    else
        fixed_tails(block, ordinary, &set);
    deliver(block, FID_FIELD_LOWER, set.lower);
    deliver(block, FID_FIELD_UPPER, set.upper);
    double includes[FID_BLOCK];
    for (size_t i = 0; block->out[FID_FIELD_INCLUDES_NULL] && i < block->count; i++)
        includes[i] =
            (densest && block->null_mass[i] > 0) ||
            (set.lower[i] <= plan->choices.null_value && plan->choices.null_value <= set.upper[i]);
    deliver(block, FID_FIELD_INCLUDES_NULL, includes);
}

void fid_block_intervals(const fid_block_t *block)
{
    const fid_plan_t *plan = &block->analysis->plan;
    ends_t ordinary;
    if (block->wanted & (FID_ORDINARY_FIELDS | FID_SET_FIELDS)) {
        ordinary_quantiles(block, plan->lower_tail, ordinary.lower);
        ordinary_quantiles(block, plan->upper_tail, ordinary.upper);
        deliver(block, FID_FIELD_CI_LOWER, ordinary.lower);
        deliver(block, FID_FIELD_CI_UPPER, ordinary.upper);
        if (block->wanted & FID_SET_FIELDS)
            hierarchical_sets(block, &ordinary);
    }
    if (block->out[FID_FIELD_MEDIAN]) {
        double median[FID_BLOCK];
        quantiles(block, (fid_tail_t){0.5, 0.5}, FID_SCORE_DRAWN_MEDIAN, median);
        deliver(block, FID_FIELD_MEDIAN, median);
    }
}
