/* Slips that put nearly every row in the wrong place. Counting rows shows them in a table that is
 * too short to fit a centre to, or whose centre is too narrow to fit. */
#include "check/check.h"

enum { LEAST_ROWS = 8 };

/* No effect makes a z likelier to be within TINY of 0 than MOST_TINY. Nulls have a chance of 0.16,
 * or of 0.22 if they share a control. */
#define TINY 0.2
#define MOST_TINY 0.25
#define LOG_SURE 11.5

typedef struct {
    double tiny, nonzero;        /* an exact 0 is a tie, and says nothing of the se */
    double past_2[2], past_4[2]; /* above the null value, and below */
} z_tally_t;

static z_tally_t tally_of(const fid_sample_t *sample)
{
    z_tally_t tally = {0};
    for (size_t row = 0; row < sample->rows; row++) {
        double z = sample->z[row], weight = fid_column_at(sample->weight, row, 1);
        tally.nonzero += fabs(z) > 0 ? weight : 0;
        tally.tiny += fabs(z) > 0 && fabs(z) < TINY ? weight : 0;
        for (int below = 0; below < 2; below++) {
            tally.past_2[below] += (below ? -z : z) > 2 ? weight : 0;
            tally.past_4[below] += (below ? -z : z) > 4 ? weight : 0;
        }
    }
    return tally;
}

/* By Chernoff's bound on the binomial's tail. */
static bool is_too_narrow(z_tally_t tally)
{
    double share = tally.tiny / tally.nonzero, rest = fid_max(1 - share, 1e-300);
    return share > 0.6 &&
           tally.nonzero * (share * log(share / MOST_TINY) + rest * log(rest / (1 - MOST_TINY))) >
               LOG_SURE;
}

bool fid_warn_if_glaring(const fid_study_t *study)
{
    const fid_plan_t *plan = study->plan;
    const fid_reading_t *reading = &plan->reading;
    double total = study->sample->total;
    if (total < LEAST_ROWS ||
        !(fid_reads(reading, FID_COLUMN_SE) || fid_reads(reading, FID_COLUMN_VARIANCE)))
        return false;
    z_tally_t tally = tally_of(study->sample);
    if (is_too_narrow(tally)) {
        fid_warn(study->warnings, "null_too_narrow", FID_NOWHERE,
                 "%.0f of %.0f estimates are within %g standard errors of the null value, where "
                 "noise alone would put a sixth. Check that the standard errors are in the "
                 "estimates' units and are not standard deviations, and that the estimates are not "
                 "already shrunken. As it is, real effects are being missed.",
                 tally.tiny, total, TINY);
        return true;
    }
    bool below = tally.past_2[1] > tally.past_2[0];
    if (reading->input.kind != FID_KIND_ESTIMATE || !isnan(plan->options.null_value) ||
        tally.past_2[below] < 0.8 * total || tally.past_4[below] < 0.5 * total)
        return false;
    fid_warn(study->warnings, "null_shifted", FID_NOWHERE,
             "%.0f of %.0f estimates are over 2 standard errors %s 0. If 0 means no effect, these "
             "results stand, and `null_value=0` says so. If the estimates are ratios, name them "
             "with `odds_ratio_column`. If they are levels, such as rates or means, set "
             "`null_value` to a number or to `pooled`.",
             tally.past_2[below], total, below ? "below" : "above");
    return true;
}
