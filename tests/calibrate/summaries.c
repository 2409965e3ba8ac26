#include "summaries.h"

#include <gsl/gsl_randist.h>

truth_t truth_of(population_id_t id, size_t rows, const gsl_rng *random)
{
    double effect = 0, table_estimate = 0, se = 0;
    table_t one = {1, &effect, &table_estimate, &se, 0};
    double sum = 0, squares = 0, positive = 0;
    double significant = 0, wrong = 0, estimate_size = 0, effect_size = 0, gain = 0;
    size_t draws = 50000 + 50 * rows;
    for (size_t k = 0; k < draws; k++) {
        table_draw(&one, id, UNFILTERED, random);
        sum += effect;
        squares += effect * effect;
        positive += effect > 0;
        double estimate = effect + gsl_ran_gaussian_ziggurat(random, PLANNED_SE);
        if (fabs(estimate) < SIGNIFICANT_Z * PLANNED_SE)
            continue;
        significant++;
        wrong += effect == 0 ? 0.5 : effect * estimate < 0;
        estimate_size += fabs(estimate);
        effect_size += fabs(effect);
        gain += estimate > 0 ? effect : 0;
    }
    double count = (double)draws, mean = sum / count;
    return (truth_t){mean,
                     sqrt(squares / count - mean * mean),
                     positive / count,
                     significant / count,
                     wrong / significant,
                     estimate_size / effect_size,
                     gain / count};
}

static bool covers(const fid_value_t *object, const char *name, double value)
{
    const fid_value_t *limits = fid_value_member(object, name);
    return fid_value_number(limits, "lower") <= value && value <= fid_value_number(limits, "upper");
}

void measure_summaries(const table_t *table, const double *selected, const truth_t *truth,
                       const fid_value_t *findings, tally_t tallies[MEASURE_COUNT])
{
    tally_t total = {0};
    for (size_t row = 0; row < table->rows; row++)
        if (selected[row] == 1)
            tally_add(&total, table->effect[row]);
    if (total.count > 0)
        tally_add(&tallies[TOTAL_COVERAGE], covers(findings, "total", total.sum));

    const fid_value_t *effects = fid_value_member(findings, "effects");
    if (!effects)
        return;
    tally_add(&tallies[MEAN_COVERAGE], covers(effects, "mean", truth->mean));
    tally_add(&tallies[SD_COVERAGE], covers(effects, "sd", truth->sd));
    tally_add(&tallies[SHARE_COVERAGE], covers(effects, "share_positive", truth->share_positive));

    const fid_value_t *plan = fid_value_member(findings, "plan")->first;
    tally_add(&tallies[PLAN_POWER_ERROR], fid_value_number(plan, "power") - truth->power);
    tally_add(&tallies[PLAN_SIGN_ERROR], fid_value_number(plan, "wrong_sign") - truth->wrong_sign);
    tally_add(&tallies[PLAN_GAIN_ERROR],
              fid_value_number(plan, "expected_gain") - truth->expected_gain);
    if (isfinite(truth->exaggeration))
        tally_add(&tallies[PLAN_EXAGGERATION_RATIO],
                  fid_value_number(plan, "exaggeration") / truth->exaggeration);
}
