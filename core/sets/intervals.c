/* Fixed-tail intervals, highest-density sets and the median. */
#include "sets/hierarchical.h"

#include "maths/vector.h"

/* A method may have found the normal scores of the field in its own way. */
static void quantiles(const fid_block_t *block, fid_tail_t tail, fid_field_t field, double *out)
{
    const double *found = block->analysis->scores.of[FID_SCORE_FIELDS + field];
    for (size_t i = 0; i < block->count; i++)
        out[i] = found ? found[block->first + i]
                       : fid_set_quantile(tail, block->null_mass[i],
                                          (fid_tail_t){block->below[i], block->above[i]});
    fid_block_to_effects(block, out);
}

typedef struct {
    double lower[FID_BLOCK], upper[FID_BLOCK];
} ends_t;

/* The ordinary limit: the field's, if that was made, or else worked out in `spare`. */
static const double *ordinary(const fid_block_t *block, fid_field_t field, fid_tail_t tail,
                              double *spare)
{
    if (block->out[field])
        return block->out[field];
    fid_block_ordinary(block, tail, spare);
    return spare;
}

/* The grid counts effects within the band as null, so the interval keeps as much of the band as the
 * ordinary interval has. */
FID_VECTORISED static void fixed_tails(const fid_block_t *block, ends_t *set)
{
    const fid_plan_t *plan = &block->analysis->plan;
    quantiles(block, plan->lower_tail, FID_FIELD_LOWER, set->lower);
    quantiles(block, plan->upper_tail, FID_FIELD_UPPER, set->upper);
    if (plan->null_band == 0)
        return;
    ends_t spare;
    const double *lower = ordinary(block, FID_FIELD_CI_LOWER, plan->lower_tail, spare.lower);
    const double *upper = ordinary(block, FID_FIELD_CI_UPPER, plan->upper_tail, spare.upper);
    for (size_t i = 0; i < block->count; i++) {
        double band = plan->null_band * block->se[i] * block->null_sd[i];
        set->lower[i] = fid_min(set->lower[i], fid_max(block->null_value[i] - band, lower[i]));
        set->upper[i] = fid_max(set->upper[i], fid_min(block->null_value[i] + band, upper[i]));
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

static void hierarchical_sets(const fid_block_t *block)
{
    const fid_plan_t *plan = &block->analysis->plan;
    bool densest = plan->shape == FID_SHAPE_HIGHEST_DENSITY;
    ends_t set;
    if (densest)
        highest_density(block, &set);
    else
        fixed_tails(block, &set);
    deliver(block, FID_FIELD_LOWER, set.lower);
    deliver(block, FID_FIELD_UPPER, set.upper);
    double includes[FID_BLOCK];
    for (size_t i = 0; block->out[FID_FIELD_INCLUDES_NULL] && i < block->count; i++)
        includes[i] =
            (densest && block->null_mass[i] > 0) ||
            (set.lower[i] <= block->null_value[i] && block->null_value[i] <= set.upper[i]);
    deliver(block, FID_FIELD_INCLUDES_NULL, includes);
}

void fid_block_intervals(const fid_block_t *block)
{
    if (block->needs & FID_NEEDS_SET)
        hierarchical_sets(block);
    if (block->out[FID_FIELD_MEDIAN]) {
        double median[FID_BLOCK];
        quantiles(block, (fid_tail_t){0.5, 0.5}, FID_FIELD_MEDIAN, median);
        deliver(block, FID_FIELD_MEDIAN, median);
    }
}
