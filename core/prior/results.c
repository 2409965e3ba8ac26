/* Three sweeps over the rows, each made only if it is wanted. No result depends on which others
 * were asked for. */
#include "prior/results.h"

#include "maths/normal.h"
#include "prior/lattice.h"
#include "prior/quantiles.h"

/* A term is left out of a quantile below this share of the smaller tail. */
#define NEGLIGIBLE 4e-4
#define USUAL_TAIL 0.025
/* Probabilities are interpolated as logs and as normal scores, which must stay finite. */
#define LEAST_PROBABILITY 1e-290

typedef struct {
    const fid_results_t *results;
    const fid_prior_t *prior;
    const fid_estimates_t *estimates;
    double below[3], above[3], tail;
    size_t quantiles;
    fid_field_t placed[FID_MAX_OUTPUTS]; /* the results of the first sweep, in order */
} filling_t;

static inline void put(const filling_t *filling, fid_field_t result, size_t index, double value)
{
    if (filling->results->of[result])
        filling->results->of[result][index] = value;
}

static double threshold_of(const filling_t *filling)
{
    return filling->results->threshold - filling->estimates->null_value;
}

static double to_log(double probability)
{
    return log(fid_max(probability, LEAST_PROBABILITY));
}

static double from_log(double value)
{
    return value > -660 ? exp(value) : 0;
}

/* ---- Quantiles and moments ---- */

static void locate(const void *context, const fid_row_t *rows, size_t count, double *out)
{
    const filling_t *filling = context;
    fid_posterior_t posterior;
    for (size_t i = 0; i < count; i++, out += filling->quantiles + 2) {
        fid_posterior_init(&posterior, filling->prior, rows[i], filling->tail,
                           filling->quantiles > 0 ? NEGLIGIBLE * filling->tail : INFINITY, NULL);
        if (filling->quantiles > 0)
            fid_posterior_quantiles(&posterior, filling->below, filling->above, filling->quantiles,
                                    out);
        /* At a level near 0 the two searches may pass each other. */
        if (filling->placed[1] == FID_FIELD_UPPER && out[0] > out[1])
            out[0] = out[1];
        out[filling->quantiles] = posterior.mean;
        out[filling->quantiles + 1] = fid_posterior_sd(&posterior);
    }
}

static void put_locations(const void *context, size_t index, fid_row_t row, const double *outputs)
{
    const filling_t *filling = context;
    const fid_estimates_t *estimates = filling->estimates;
    for (size_t o = 0; o <= filling->quantiles; o++)
        put(filling, filling->placed[o], index,
            outputs ? fid_estimates_effect(estimates, index, row.t, outputs[o]) : NAN);
    put(filling, FID_FIELD_SD, index,
        outputs ? fid_estimates_se(estimates, index) * outputs[filling->quantiles + 1] : NAN);
}

static void choose_quantiles(filling_t *filling)
{
    const fid_results_t *results = filling->results;
    static const fid_field_t ends[] = {FID_FIELD_LOWER, FID_FIELD_UPPER, FID_FIELD_MEDIAN};
    filling->tail = USUAL_TAIL;
    for (size_t k = 0; k < FID_COUNT_OF(ends); k++) {
        fid_field_t end = ends[k];
        double below = end == FID_FIELD_MEDIAN ? 0.5 : results->below[k];
        double above = end == FID_FIELD_MEDIAN ? 0.5 : results->above[k];
        double tail = fid_min(below, above);
        filling->tail = tail > 0 ? fid_min(filling->tail, tail) : filling->tail;
        for (size_t row = 0; results->of[end] && tail == 0 && row < filling->estimates->rows; row++)
            results->of[end][row] =
                isnan(filling->estimates->z[row]) ? NAN : copysign(INFINITY, below - above);
        if (!results->of[end] || tail == 0)
            continue;
        filling->below[filling->quantiles] = below;
        filling->above[filling->quantiles] = above;
        filling->placed[filling->quantiles++] = end;
    }
    filling->placed[filling->quantiles] = FID_FIELD_MEAN;
}

/* ---- Signs, and a repeat ---- */

enum { AT_NULL, POSITIVE, NEGATIVE, REPEATS_UP, REPEATS_DOWN, SIGN_OUTPUTS };

static void weigh_signs(const void *context, const fid_row_t *rows, size_t count, double *out)
{
    const filling_t *filling = context;
    const fid_results_t *results = filling->results;
    fid_posterior_t posterior;
    for (size_t i = 0; i < count; i++, out += SIGN_OUTPUTS) {
        fid_posterior_init(&posterior, filling->prior, rows[i], USUAL_TAIL, 1e-100, NULL);
        out[AT_NULL] = to_log(posterior.null_mass);
        for (int down = 0; down < 2; down++) {
            double side = down ? -1 : 1;
            out[POSITIVE + down] = to_log(fid_posterior_beyond(&posterior, side, 0));
            out[REPEATS_UP + down] =
                results->of[FID_FIELD_PROB_REPLICATE] && side * rows[i].t > -0.5
                    ? fid_posterior_replicates(&posterior, side, results->critical, rows[i].df)
                    : 0;
        }
    }
}

static void put_signs(const void *context, size_t index, fid_row_t row, const double *outputs)
{
    double chances[3], sum = 0;
    for (int k = AT_NULL; k <= NEGATIVE; k++)
        sum += chances[k] = outputs ? from_log(outputs[k]) : NAN;
    put(context, FID_FIELD_NULL_MASS, index, chances[AT_NULL] / sum);
    put(context, FID_FIELD_PROB_POSITIVE, index, chances[POSITIVE] / sum);
    put(context, FID_FIELD_PROB_NEGATIVE, index, chances[NEGATIVE] / sum);
    if (threshold_of(context) == 0) {
        put(context, FID_FIELD_PROB_ABOVE, index, chances[POSITIVE] / sum);
        put(context, FID_FIELD_PROB_BELOW, index, chances[NEGATIVE] / sum);
    }
    put(context, FID_FIELD_PROB_REPLICATE, index,
        outputs ? fid_min(outputs[row.t < 0 ? REPEATS_DOWN : REPEATS_UP], 1) : NAN);
}

/* ---- What depends on the effect's own units ---- */

enum { SCORE_ABOVE, LOSS, UNIT_OUTPUTS };

static double score_above(const fid_posterior_t *posterior, double threshold)
{
    double above = fid_posterior_beyond(posterior, 1, threshold);
    above += threshold < 0 ? posterior->null_mass : 0;
    if (above < 0.5)
        return fid_normal_quantile(fid_max(above, 1e-90));
    double rest = fid_posterior_beyond(posterior, -1, threshold);
    return -fid_normal_quantile(fid_max(rest + (threshold < 0 ? 0 : posterior->null_mass), 1e-90));
}

static bool wants_threshold(const filling_t *filling)
{
    return filling->results->of[FID_FIELD_PROB_ABOVE] || filling->results->of[FID_FIELD_PROB_BELOW];
}

static void measure_in_units(const void *context, const fid_row_t *rows, size_t count, double *out)
{
    const filling_t *filling = context;
    const fid_results_t *results = filling->results;
    fid_posterior_t posterior;
    for (size_t i = 0; i < count; i++, out += UNIT_OUTPUTS) {
        double se =
            filling->estimates->null_sd * exp(filling->prior->log_typical_se + rows[i].log_se);
        fid_posterior_init(&posterior, filling->prior, rows[i], USUAL_TAIL, 1e-100, NULL);
        out[SCORE_ABOVE] =
            wants_threshold(filling) ? score_above(&posterior, threshold_of(filling) / se) : 0;
        out[LOSS] = results->of[FID_FIELD_EXPECTED_LOSS]
                        ? fid_posterior_loss(&posterior, results->effects_are_logs ? se : 0)
                        : 0;
    }
}

/* Passing the threshold is no likelier than having its sign, which another sweep interpolated. */
static void put_threshold(const filling_t *filling, size_t index, double score)
{
    bool is_up = threshold_of(filling) > 0;
    double towards = is_up ? score : -score;
    double has_sign =
        filling->results->of[is_up ? FID_FIELD_PROB_POSITIVE : FID_FIELD_PROB_NEGATIVE][index];
    double passes = towards < -20 ? 0 : fid_normal_above(-towards);
    double falls_short = towards > 20 ? 0 : fid_normal_above(towards);
    put(filling, is_up ? FID_FIELD_PROB_ABOVE : FID_FIELD_PROB_BELOW, index,
        fid_min(passes, has_sign));
    put(filling, is_up ? FID_FIELD_PROB_BELOW : FID_FIELD_PROB_ABOVE, index,
        fid_max(falls_short, 1 - has_sign));
}

static void put_in_units(const void *context, size_t index, fid_row_t row, const double *outputs)
{
    const filling_t *filling = context;
    double se = outputs ? fid_estimates_se(filling->estimates, index) : NAN;
    bool is_known = outputs && !isnan(se);
    double score = is_known ? outputs[SCORE_ABOVE] : NAN, loss = is_known ? outputs[LOSS] : NAN;
    if (fabs(row.t) >= FID_MAX_T) {
        double effect = fid_estimates_effect(filling->estimates, index, row.t, row.t);
        score = (effect - filling->results->threshold) / se;
        loss = filling->results->effects_are_logs
                   ? loss
                   : fid_max((filling->estimates->null_value - effect) / se, 0);
    }
    if (wants_threshold(filling) && threshold_of(filling) != 0)
        put_threshold(filling, index, score);
    put(filling, FID_FIELD_EXPECTED_LOSS, index, se * loss);
}

fid_status_t fid_results_fill(const fid_results_t *results, const fid_prior_t *prior,
                              const fid_estimates_t *estimates, const fid_extent_t *extent,
                              const fid_work_t *work)
{
    filling_t filling = {.results = results, .prior = prior, .estimates = estimates};
    choose_quantiles(&filling);
    double *const *of = results->of, rate = fid_prior_se_rate(prior);
    const struct {
        bool is_wanted;
        fid_row_function_t function;
    } sweeps[] = {
        {filling.quantiles > 0 || of[FID_FIELD_MEAN] || of[FID_FIELD_SD],
         {&filling, filling.quantiles + 2, filling.quantiles, rate, locate, put_locations}},
        {of[FID_FIELD_NULL_MASS] || of[FID_FIELD_PROB_POSITIVE] || of[FID_FIELD_PROB_NEGATIVE] ||
             of[FID_FIELD_PROB_REPLICATE],
         {&filling, SIGN_OUTPUTS, 0, rate, weigh_signs, put_signs}},
        {of[FID_FIELD_EXPECTED_LOSS] || (wants_threshold(&filling) && threshold_of(&filling) != 0),
         {&filling, UNIT_OUTPUTS, 1, 1, measure_in_units, put_in_units}},
    };
    for (size_t k = 0; k < FID_COUNT_OF(sweeps); k++)
        if (sweeps[k].is_wanted)
            FID_TRY(fid_lattice_apply(&sweeps[k].function, estimates, prior->log_typical_se, extent,
                                      work));
    return FID_OK;
}
