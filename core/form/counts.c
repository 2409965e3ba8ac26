/* Counts: two arms, a count against its expectation, or successes in trials.
 *
 * The Wald z is too narrow for small counts, so z is the signed root of the likelihood ratio,
 *
 *     z^2 = 2 sum over cells of O log(O / E) - (O - E),
 *
 * with E the count expected under the null, and se = estimate / z. The estimate has 1/2 added to
 * each count, so that zeros have logs. It is added in such a way that the estimate crosses the null
 * where z does: otherwise se would pass through 0 and infinity there. */
#include "form/descriptor.h"

#include "maths/vector.h"

/* Nearer to 0 than this, estimate / z is mostly roundoff, and the usual se is taken. */
#define LEAST_Z 1e-3

static inline void add_deviance(const double *observed, const double *expected, size_t count,
                                double *deviance)
{
    double log_ratio[FID_BLOCK];
    for (size_t i = 0; i < count; i++)
        log_ratio[i] = observed[i] > 0 ? (observed[i] - expected[i]) / expected[i] : 0;
    fid_log1p_each(log_ratio, count);
    for (size_t i = 0; i < count; i++)
        deviance[i] += 2 * (observed[i] * log_ratio[i] - (observed[i] - expected[i]));
}

static inline void add_binomial_deviance(const double *successes, const double *trials,
                                         const double *rate, size_t count, double *deviance)
{
    double failures[FID_BLOCK], expected[2][FID_BLOCK];
    for (size_t i = 0; i < count; i++) {
        failures[i] = trials[i] - successes[i];
        expected[0][i] = trials[i] * rate[i];
        expected[1][i] = trials[i] * (1 - rate[i]);
    }
    add_deviance(successes, expected[0], count, deviance);
    add_deviance(failures, expected[1], count, deviance);
}

/* From the deviance in `statistic`, the usual variance in `se`, and the estimate's distance from
 * the null. */
static inline void take_root(size_t count, fid_converted_t *out)
{
    for (size_t i = 0; i < count; i++) {
        double z = copysign(sqrt(fid_max(out->statistic[i], 0)), out->estimate[i]);
        bool is_near_zero = fabs(z) < LEAST_Z;
        out->se[i] = is_near_zero ? sqrt(out->se[i]) : out->estimate[i] / z;
        out->statistic[i] = is_near_zero ? out->estimate[i] / out->se[i] : z;
    }
}

static inline void mark_excess(const double *successes, const double *trials, size_t count,
                               fid_mark_t fault, uint8_t *marks)
{
    for (size_t i = 0; i < count; i++)
        if (successes[i] > trials[i] && isfinite(successes[i]))
            fid_mark(&marks[i], fault);
}

/* ---- Two arms ---- */

typedef struct {
    double level, variance; /* a rate, or odds; and the variance of what is compared */
} arm_t;

/* The arms share one added success, and one failure, in proportion to their sizes: 1/2 each if they
 * are equal (Sweeting, Sutton and Lambert 2004). So both rates gain the same `added`. */
static inline arm_t arm_of(fid_effect_t effect, double successes, double trials, double added)
{
    double raw = successes / trials, yes = raw + added, no = 1 - raw + added;
    if (effect == FID_EFFECT_DIFFERENCE)
        return (arm_t){raw, yes * no / ((yes + no) * (yes + no) * trials)};
    if (effect == FID_EFFECT_ODDS_RATIO)
        return (arm_t){yes / no, (yes + no) / (yes * no * trials)};
    return (arm_t){yes, no / (yes * (yes + no) * trials)};
}

FID_VECTORISED static void from_two_counts(const fid_sense_t *sense, const fid_cells_t *cells,
                                           fid_converted_t *out)
{
    const double *x = cells->of[FID_COLUMN_SUCCESSES], *n = cells->of[FID_COLUMN_TRIALS];
    const double *control_x = cells->of[FID_COLUMN_CONTROL_SUCCESSES];
    const double *control_n = cells->of[FID_COLUMN_CONTROL_TRIALS];
    size_t count = cells->count;
    fid_effect_t effect = sense->effect;
    mark_excess(x, n, count, FID_FAULT_SUCCESSES, out->mark);
    mark_excess(control_x, control_n, count, FID_FAULT_CONTROL_SUCCESSES, out->mark);
    double pooled[FID_BLOCK];
    for (size_t i = 0; i < count; i++) {
        double added = 1 / (n[i] + control_n[i]);
        arm_t arm = arm_of(effect, x[i], n[i], added);
        arm_t control = arm_of(effect, control_x[i], control_n[i], added);
        pooled[i] = (x[i] + control_x[i]) / (n[i] + control_n[i]);
        out->estimate[i] =
            effect == FID_EFFECT_DIFFERENCE ? arm.level - control.level : arm.level / control.level;
        out->se[i] = arm.variance + control.variance;
        out->control_share[i] = control.variance / out->se[i];
        out->statistic[i] = 0;
    }
    if (effect != FID_EFFECT_DIFFERENCE)
        fid_log_each(out->estimate, count);
    add_binomial_deviance(x, n, pooled, count, out->statistic);
    add_binomial_deviance(control_x, control_n, pooled, count, out->statistic);
    take_root(count, out);
    for (size_t i = 0; i < count; i++)
        out->statistic[i] -= cells->null_value[i] / out->se[i];
}

const fid_form_t fid_form_two_counts = {
    .column = FID_COLUMN_SUCCESSES,
    .needs = FID_COLUMN(SUCCESSES) | FID_COLUMN(TRIALS) | FID_COLUMN(CONTROL_SUCCESSES) |
             FID_COLUMN(CONTROL_TRIALS),
    .traits = FID_FORM_EFFECTS | FID_FORM_RAW | FID_FORM_ARMS,
    .kind = FID_KIND_RATIO,
    .convert = from_two_counts,
    .phrase = "The rate of `successes` in `trials` is compared with the control's",
    .advice = "Two arms need `successes`, `trials`, `control_successes` and `control_trials`, or a "
              "row each, with `arm` and the option `control`"};

/* ---- One arm ---- */

/* To add more than is expected would make a row with no information look precise. */
static inline double padded(double count, double expected)
{
    return count + fid_min(expected, 0.5);
}

FID_VECTORISED static void from_observed(const fid_sense_t *sense, const fid_cells_t *cells,
                                         fid_converted_t *out)
{
    (void)sense;
    const double *observed = cells->of[FID_COLUMN_OBSERVED];
    size_t count = cells->count;
    double expected[FID_BLOCK];
    for (size_t i = 0; i < count; i++)
        expected[i] = cells->null_value[i];
    fid_exp_each(expected, count);
    for (size_t i = 0; i < count; i++) {
        expected[i] *= cells->of[FID_COLUMN_EXPECTED][i];
        out->estimate[i] = padded(observed[i], expected[i]) / padded(expected[i], expected[i]);
        out->se[i] = 1 / padded(observed[i], expected[i]);
        out->statistic[i] = 0;
    }
    fid_log_each(out->estimate, count);
    add_deviance(observed, expected, count, out->statistic);
    take_root(count, out);
    fid_add_scaled(out->estimate, 1, cells->null_value, count);
}

const fid_form_t fid_form_observed = {
    .column = FID_COLUMN_OBSERVED,
    .needs = FID_COLUMN(OBSERVED) | FID_COLUMN(EXPECTED),
    .traits = FID_FORM_EFFECTS | FID_FORM_RAW,
    .kind = FID_KIND_RATIO,
    .convert = from_observed,
    .phrase = "The count `observed` is compared with its expectation, `expected`",
    .advice = "A count of events needs the number that was expected"};

FID_VECTORISED static void from_rate(const fid_sense_t *sense, const fid_cells_t *cells,
                                     fid_converted_t *out)
{
    (void)sense;
    const double *x = cells->of[FID_COLUMN_SUCCESSES], *n = cells->of[FID_COLUMN_TRIALS];
    size_t count = cells->count;
    mark_excess(x, n, count, FID_FAULT_SUCCESSES, out->mark);
    double rate[FID_BLOCK];
    for (size_t i = 0; i < count; i++)
        rate[i] = cells->null_value[i];
    fid_logistic_each(rate, count);
    for (size_t i = 0; i < count; i++) {
        double expected_yes = n[i] * rate[i], expected_no = n[i] * (1 - rate[i]);
        double yes = padded(x[i], expected_yes), no = padded(n[i] - x[i], expected_no);
        out->estimate[i] =
            yes / padded(expected_yes, expected_yes) * (padded(expected_no, expected_no) / no);
        out->se[i] = 1 / yes + 1 / no;
        out->statistic[i] = 0;
    }
    fid_log_each(out->estimate, count);
    add_binomial_deviance(x, n, rate, count, out->statistic);
    take_root(count, out);
    fid_add_scaled(out->estimate, 1, cells->null_value, count);
}

const fid_form_t fid_form_rate = {.column = FID_COLUMN_SUCCESSES,
                                  .needs = FID_COLUMN(SUCCESSES) | FID_COLUMN(TRIALS),
                                  .traits = FID_FORM_EFFECTS | FID_FORM_RAW,
                                  .kind = FID_KIND_RATE,
                                  .convert = from_rate,
                                  .phrase = "Each row is the rate of `successes` in `trials`",
                                  .advice = "A count of successes needs its number of trials"};
