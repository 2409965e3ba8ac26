/* The table of fields. They are made on demand, a block at a time, so a reply never needs them all
 * in memory. */
#include "fields.h"

#include "method/method.h"

/* ---- The fields that are the same under every method ---- */

static void copy_score(const fid_block_t *block, fid_score_t score, double *out)
{
    fid_block_copy(block, (fid_column_t){block->analysis->scores.of[score], false}, NAN, out);
}

static void estimate(const fid_block_t *block, double *out)
{
    fid_block_copy(block, block->analysis->statistics.estimate, NAN, out);
}

static void se(const fid_block_t *block, double *out)
{
    fid_block_copy(block, block->analysis->statistics.se, 1, out);
}

static void df(const fid_block_t *block, double *out)
{
    fid_block_copy(block, block->analysis->statistics.df, NAN, out);
}

static void z(const fid_block_t *block, double *out)
{
    fid_block_copy(block, (fid_column_t){block->analysis->statistics.z, false}, NAN, out);
}

/* A p that was sent comes back as it was, not by way of z. */
static void p(const fid_block_t *block, double *out)
{
    const fid_plan_t *plan = &block->analysis->plan;
    if (block->analysis->statistics.p.values && !plan->empirical_null && isnan(plan->null_sd)) {
        fid_block_copy(block, block->analysis->statistics.p, NAN, out);
        return;
    }
    z(block, out);
    fid_p_values(plan->kernel.alternative, out, block->count);
}

static void ci_lower(const fid_block_t *block, double *out)
{
    fid_block_ordinary(block, block->analysis->plan.lower_tail, out);
}

static void ci_upper(const fid_block_t *block, double *out)
{
    fid_block_ordinary(block, block->analysis->plan.upper_tail, out);
}

static void lfdr(const fid_block_t *block, double *out)
{
    copy_score(block, block->analysis->plan.method->lfdr, out);
}

/* A mean, or the LFDR at `limit_level`, may lie outside the limits at `level`. They widen to hold
 * it. */
static void limit_of_lfdr(const fid_block_t *block, fid_score_t score,
                          double (*pick)(double, double), double *out)
{
    double reported[FID_BLOCK];
    lfdr(block, reported);
    copy_score(block, score, out);
    for (size_t i = 0; i < block->count; i++)
        out[i] = pick(out[i], reported[i]);
}

static void lfdr_lower(const fid_block_t *block, double *out)
{
    limit_of_lfdr(block, FID_SCORE_LFDR_LOWER, fid_min, out);
}

static void lfdr_upper(const fid_block_t *block, double *out)
{
    limit_of_lfdr(block, FID_SCORE_LFDR_UPPER, fid_max, out);
}

static void q_value(const fid_block_t *block, double *out)
{
    copy_score(block, FID_SCORE_Q_VALUE, out);
}

static void discovery(const fid_block_t *block, double *out)
{
    const double *q = block->analysis->scores.of[FID_SCORE_Q_VALUE] + block->first;
    for (size_t i = 0; i < block->count; i++)
        out[i] = q[i] <= block->analysis->plan.options.fdr;
}

static void direction(const fid_block_t *block, double *out)
{
    for (size_t i = 0; i < block->count; i++) {
        double offset = fid_or(block->estimate[i] - block->null_value[i], 0);
        out[i] = 1 - 2 * ((offset != 0 ? offset : block->z[i]) < 0);
    }
}

/* ---- The table ---- */

/* What a value is, which says how it follows `scale`. A spread goes by the delta method. */
typedef enum {
    PLAIN,
    BOOLEAN,
    EFFECT,
    SPREAD_OF_ESTIMATE,
    SPREAD_OF_MEAN,
    GAP_TO_NULL
} field_kind_t;

/* The presets. With vectors, intervals are ellipsoids. */
enum { TESTS = 1, INTERVALS = 2, ELLIPSOIDS = 4, EVERY = 7 };

typedef struct {
    char name[FID_FIELD_NAME_SIZE];
    field_kind_t kind;
    fid_needs_t needs;
    void (*compute)(const fid_block_t *block, double *out); /* NULL leaves it to the method */
    unsigned usual;     /* the presets that have it if they can */
    unsigned essential; /* and those that fail without it */
} field_row_t;

enum {
    SIZE = FID_NEEDS_EFFECTS | FID_NEEDS_SCALARS,
    MODELLED = SIZE | FID_NEEDS_DISTRIBUTION,
    SET = FID_NEEDS_EFFECTS | FID_NEEDS_DISTRIBUTION | FID_NEEDS_TAILS | FID_NEEDS_SET,
    Q = FID_NEEDS_Q | FID_NEEDS_POOLING
};

// clang-format off
static const field_row_t table[FID_FIELD_COUNT] = {
#define FIELD(id, text, type, ...) [FID_FIELD_##id] = {.name = #text, .kind = type, __VA_ARGS__}
    FIELD(ESTIMATE, estimate, EFFECT, SIZE, estimate, .usual = INTERVALS),
    FIELD(SE, se, SPREAD_OF_ESTIMATE, SIZE, se),
    FIELD(DF, df, PLAIN, 0, df),
    FIELD(Z, z, PLAIN, 0, z),
    FIELD(P, p, PLAIN, 0, p),
    FIELD(CI_LOWER, ci_lower, EFFECT, SIZE | FID_NEEDS_TAILS, ci_lower, .usual = INTERVALS),
    FIELD(CI_UPPER, ci_upper, EFFECT, SIZE | FID_NEEDS_TAILS, ci_upper, .usual = INTERVALS),
    FIELD(LOWER, lower, EFFECT, SIZE | SET, .essential = INTERVALS),
    FIELD(UPPER, upper, EFFECT, SIZE | SET, .essential = INTERVALS),
    FIELD(LFDR, lfdr, PLAIN, FID_NEEDS_LFDR, lfdr, .usual = EVERY),
    FIELD(Q_VALUE, q_value, PLAIN, Q, q_value, .usual = TESTS),
    FIELD(DISCOVERY, discovery, BOOLEAN, Q, discovery, .usual = TESTS),
    FIELD(NULL_MASS, null_mass, PLAIN, FID_NEEDS_DISTRIBUTION, .usual = ELLIPSOIDS),
    FIELD(MEAN, mean, EFFECT, MODELLED),
    FIELD(SD, sd, SPREAD_OF_MEAN, MODELLED),
    FIELD(MEDIAN, median, EFFECT, MODELLED | FID_NEEDS_MEDIAN),
    FIELD(INCLUDES_NULL, includes_null, BOOLEAN, SET),
    FIELD(PROB_POSITIVE, prob_positive, PLAIN, MODELLED | FID_NEEDS_SIDES),
    FIELD(PROB_NEGATIVE, prob_negative, PLAIN, MODELLED | FID_NEEDS_SIDES),
    FIELD(LFSR, lfsr, PLAIN, MODELLED | FID_NEEDS_SIDES),
    FIELD(LFDR_LOWER, lfdr_lower, PLAIN, FID_NEEDS_LFDR_LIMITS | FID_NEEDS_LFDR, lfdr_lower),
    FIELD(LFDR_UPPER, lfdr_upper, PLAIN, FID_NEEDS_LFDR_LIMITS | FID_NEEDS_LFDR, lfdr_upper),
    FIELD(PROB_ABOVE, prob_above, PLAIN, MODELLED | FID_NEEDS_THRESHOLD, .essential = EVERY),
    FIELD(PROB_BELOW, prob_below, PLAIN, MODELLED | FID_NEEDS_THRESHOLD, .essential = EVERY),
    FIELD(RADIUS, radius, PLAIN, SET | FID_NEEDS_VECTORS, .essential = ELLIPSOIDS),
    FIELD(SHRUNK, shrunk, EFFECT, SIZE | FID_NEEDS_SHRUNK | FID_NEEDS_POOLING, .usual = INTERVALS),
    FIELD(DIRECTION, direction, PLAIN, FID_NEEDS_SIGN, direction, .usual = TESTS),
    FIELD(PROB_REPLICATE, prob_replicate, PLAIN, MODELLED | FID_NEEDS_PRIOR),
    FIELD(EXPECTED_LOSS, expected_loss, GAP_TO_NULL, MODELLED | FID_NEEDS_PRIOR),
};
// clang-format on

_Static_assert(FID_FIELD_COUNT < 64, "fid_fields_t has one bit for each field");

const char *fid_field_name(fid_field_t field)
{
    return table[field].name;
}

bool fid_field_is_boolean(fid_field_t field)
{
    return table[field].kind == BOOLEAN;
}

/* ---- Choosing ---- */

fid_wishes_t fid_fields_wished(const fid_data_t *data, const fid_options_t *options)
{
    fid_wishes_t wishes = {options->fields & FID_ALL_FIELDS,
                           options->optional_fields & FID_ALL_FIELDS};
    if (wishes.required || wishes.optional || options->preset == FID_PRESET_NONE)
        return wishes;
    unsigned preset = options->preset == FID_PRESET_LFDR ? TESTS
                      : data->dimension > 0              ? ELLIPSOIDS
                                                         : INTERVALS;
    for (fid_field_t field = 0; field < FID_FIELD_COUNT; field++) {
        if (table[field].needs & FID_NEEDS_THRESHOLD && isnan(options->threshold))
            continue;
        wishes.required |= table[field].essential & preset ? FID_BIT(field) : 0;
        wishes.optional |= table[field].usual & preset ? FID_BIT(field) : 0;
    }
    return wishes;
}

fid_needs_t fid_fields_needs(fid_fields_t fields)
{
    fid_needs_t needs = 0;
    for (; fields; fields &= fields - 1)
        needs |= table[__builtin_ctzll(fields)].needs | FID_NEEDS_ROWS;
    return needs;
}

static fid_needs_t lacks_of(const fid_plan_t *plan)
{
    return plan->method->lacks | (plan->reading.has_effects ? 0 : FID_NEEDS_EFFECTS) |
           (plan->reading.dimension > 0 ? FID_NEEDS_SCALARS : FID_NEEDS_VECTORS) |
           (plan->reading.has_sign ? 0 : FID_NEEDS_SIGN) |
           (plan->method->has_prior ? 0 : FID_NEEDS_PRIOR) |
           (isnan(plan->threshold) ? FID_NEEDS_THRESHOLD : 0);
}

static fid_status_t refuse(const fid_plan_t *plan, fid_field_t field, fid_needs_t lack,
                           fid_error_t *error)
{
    if (lack & FID_NEEDS_EFFECTS)
        return FID_FAIL(error, FID_MISSING_COLUMN, "fields",
                        "There is no `%s`: `%s` alone has no effect size and no intervals. Send "
                        "`estimate` with `se`, or ask for LFDRs and q-values only.",
                        table[field].name, plan->reading.name);
    const char *reason =
        lack & FID_NEEDS_SCALARS ? "with `covariance` the set is an ellipsoid around the estimate. "
                                   "Put `radius`, `includes_null` and `null_mass` in `fields`"
        : lack & FID_NEEDS_VECTORS
            ? "it describes vector estimates. Send `covariance`, or take it out of `fields`"
        : lack & FID_NEEDS_SIGN
            ? "these rows have no sign. Send `estimate` or `z`, or take it out of `fields`"
        : lack & FID_NEEDS_PRIOR
            ? "it needs `method=posterior`. Use that, or take it out of `fields`"
        : lack & FID_NEEDS_THRESHOLD
            ? "it needs `threshold`. Set that, or take it out of `fields`"
            : "this `method` does not give it. Change that, or take it out of `fields`";
    return FID_FAIL(error, FID_CONFLICTING_OPTIONS, "fields", "There is no `%s`: %s.",
                    table[field].name, reason);
}

fid_status_t fid_fields_choose(fid_wishes_t wishes, fid_plan_t *plan, fid_error_t *error)
{
    fid_needs_t lacks = lacks_of(plan);
    plan->choices.fields = wishes.required | wishes.optional;
    for (fid_field_t field = 0; field < FID_FIELD_COUNT; field++) {
        fid_needs_t lack = table[field].needs & lacks;
        if (lack && wishes.required & FID_BIT(field))
            return refuse(plan, field, lack, error);
        plan->choices.fields &= lack ? ~FID_BIT(field) : FID_ALL_FIELDS;
    }
    return FID_OK;
}

/* ---- Making ---- */

static bool is_scaled(const fid_analysis_t *analysis)
{
    fid_scale_t scale = analysis->plan.reading.input.scale;
    return scale != FID_SCALE_UNSET && scale != FID_SCALE_LOG;
}

/* Spreads first, while their centres are still logs. */
static void apply_scale(const fid_block_t *block)
{
    fid_scale_t scale = block->analysis->plan.reading.input.scale;
    for (fid_field_t field = 0; field < FID_FIELD_COUNT; field++) {
        field_kind_t kind = table[field].kind;
        const double *centre = kind == SPREAD_OF_MEAN ? block->out[FID_FIELD_MEAN]
                               : kind == GAP_TO_NULL  ? block->null_value
                                                      : block->estimate;
        for (size_t i = 0; block->out[field] && kind >= SPREAD_OF_ESTIMATE && i < block->count; i++)
            block->out[field][i] *= fid_scale_slope(scale, centre[i]);
    }
    for (fid_field_t field = 0; field < FID_FIELD_COUNT; field++)
        for (size_t i = 0; block->out[field] && table[field].kind == EFFECT && i < block->count;
             i++)
            block->out[field][i] = fid_scale_out(scale, block->out[field][i]);
}

static void blank_skipped(const fid_block_t *block)
{
    const fid_summary_t *whole = &block->analysis->whole;
    for (size_t i = 0; whole->n_used < whole->n && i < block->count; i++)
        for (int field = 0; isnan(block->z[i]) && field < FID_FIELD_COUNT; field++)
            if (block->out[field])
                block->out[field][i] = NAN;
}

static void make_block(fid_block_t *block)
{
    if (block->needs & (FID_NEEDS_EFFECTS | FID_NEEDS_DISTRIBUTION | FID_NEEDS_SIGN))
        fid_block_gather(block);
    bool needs_method = false;
    for (fid_field_t field = 0; field < FID_FIELD_COUNT; field++) {
        if (block->out[field] && table[field].compute)
            table[field].compute(block, block->out[field]);
        else
            needs_method |= block->out[field] != NULL;
    }
    if (needs_method)
        block->analysis->plan.method->rows(block);
    if (block->needs & FID_NEEDS_EFFECTS && is_scaled(block->analysis))
        apply_scale(block);
    blank_skipped(block);
}

void fid_analysis_rows(const fid_analysis_t *analysis, size_t first, size_t count,
                       double *const columns[FID_FIELD_COUNT])
{
    fid_fields_t wanted = 0;
    for (fid_field_t field = 0; field < FID_FIELD_COUNT; field++)
        wanted |= columns[field] ? analysis->plan.choices.fields & FID_BIT(field) : 0;
    fid_block_t block;
    block.analysis = analysis;
    block.needs = fid_fields_needs(wanted);
    for (size_t done = 0; done < count; done += FID_BLOCK) {
        double mean[FID_BLOCK];
        block.first = first + done;
        block.count = fid_min_size(FID_BLOCK, count - done);
        block.z = analysis->statistics.z + block.first;
        for (fid_field_t field = 0; field < FID_FIELD_COUNT; field++)
            block.out[field] = wanted & FID_BIT(field) ? columns[field] + done : NULL;
        if (block.out[FID_FIELD_SD] && !block.out[FID_FIELD_MEAN] && is_scaled(analysis))
            block.out[FID_FIELD_MEAN] = mean;
        make_block(&block);
    }
}
