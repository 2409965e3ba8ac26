/* What must hold of any analysis, whatever went in. */
#include "results.h"

#define ROUNDING 1e-12

#define PROBABILITIES                                                                              \
    (RATES | FIELD_BIT(P) | FIELD_BIT(DISCOVERY) | FIELD_BIT(INCLUDES_NULL) |                      \
     FIELD_BIT(PROB_POSITIVE) | FIELD_BIT(PROB_NEGATIVE) | FIELD_BIT(LFSR) |                       \
     FIELD_BIT(LFDR_LOWER) | FIELD_BIT(LFDR_UPPER) | FIELD_BIT(PROB_ABOVE) |                       \
     FIELD_BIT(PROB_BELOW))

static fid_fields_t fields_without_value(job_t job, const result_t *result, size_t row)
{
    fid_fields_t fields = FIELD_BIT(DF);
    if (job.options.method == FID_METHOD_CONFIDENCE)
        fields |= FIELD_BIT(LFDR);
    bool densest = job.options.shape == FID_SHAPE_HIGHEST_DENSITY || job.data.dimension > 0;
    if (densest && FIELD(*result, NULL_MASS)[row] >= fid_analysis_choices(result->analysis)->level)
        fields |= FIELD_BIT(LOWER) | FIELD_BIT(UPPER) | FIELD_BIT(RADIUS);
    return fields;
}

static void expect_values(job_t job, const result_t *result, size_t row)
{
    bool skipped = fid_analysis_skipped(result->analysis, row) != NULL;
    fid_fields_t without = fields_without_value(job, result, row);
    EACH(field, FID_FIELD_COUNT) {
        if (!result->of[field])
            continue;
        double value = result->of[field][row];
        bool sound = skipped                          ? isnan(value)
                     : isnan(value)                   ? (without & FID_BIT(field)) != 0
                     : PROBABILITIES & FID_BIT(field) ? value >= 0 && value <= 1
                                                      : true;
        if (!sound)
            fail_msg("%s: %s of row %zu (z = %g) is %.17g", current_case(), fid_field_name(field),
                     row, FIELD(*result, Z)[row], value);
    }
}

static void expect_ordered(const result_t *result, fid_field_t lower, fid_field_t upper)
{
    EACH(row, result->of[lower] ? result->rows : 0) {
        double low = result->of[lower][row], high = result->of[upper][row];
        if (low > high + 1e-9 * fabs(high))
            fail_msg("%s: %s of row %zu is %.17g, above %.17g", current_case(),
                     fid_field_name(lower), row, low, high);
    }
}

static void expect_rising(fid_list_t list, double low, double high)
{
    EACH(i, list.count)
        expect_between(list.values[i], i > 0 ? list.values[i - 1] : low, high);
}

static void expect_plot(const fid_value_t *plot, double rows)
{
    const fid_value_t *bars = fid_value_member(plot, "histogram");
    const fid_value_t *curves = fid_value_member(plot, "curves");
    fid_list_t counts = numbers_in(bars, "counts"), density = numbers_in(curves, "density");
    double counted = fid_value_number(bars, "below") + fid_value_number(bars, "above");
    EACH(i, counts.count)
        counted += counts.values[i];
    expect_near(counted, rows, 1e-9 * rows);
    expect_that(numbers_in(bars, "edges").count == counts.count + 1);
    expect_rising(numbers_in(bars, "edges"), -DBL_MAX, DBL_MAX);
    expect_rising(numbers_in(curves, "x"), -DBL_MAX, DBL_MAX);
    EACH(i, density.count) {
        expect_between(density.values[i], 0, DBL_MAX);
        expect_between(numbers_in(curves, "null_density").values[i], 0,
                       density.values[i] * (1 + 1e-9));
        expect_between(numbers_in(curves, "lfdr").values[i], 0, 1);
    }
}

static void expect_description(const description_t *description, const fid_value_t *findings,
                               bool all_sent)
{
    const fid_value_t *curve = fid_value_member(fid_value_member(findings, "pi0"), "curve");
    double weight = 0, rows = description->fit.n;
    EACH(j, description->component_count)
        weight += description->components[j].weight;
    expect_near(weight, 1, 1e-9);
    expect_that(isfinite(description->log_likelihood));
    expect_between(description->mass_at_0 + description->mass_at_1, 0, 1 + ROUNDING);
    expect_rising(numbers_in(curve, "pi0"), 0, 1);
    expect_rising(numbers_in(curve, "confidence"), 0, 1);
    expect_between(description->real_effects.estimate, 0, rows);
    expect_between(description->real_effects.lower, 0, description->real_effects.upper);
    expect_between(description->real_effects.upper, 0, rows);
    if (fid_value_member(findings, "plot") && all_sent)
        expect_plot(fid_value_member(findings, "plot"), rows);
}

static void expect_summary(job_t job, const fid_summary_t *summary)
{
    if (summary->n_used == 0)
        return;
    expect_between(summary->pi0.lower, 0, summary->pi0.estimate + ROUNDING);
    expect_between(summary->pi0.upper, summary->pi0.estimate - ROUNDING, 1);
    const description_t *description = description_of(summary);
    if (description)
        expect_description(description, summary->findings, isnan(job.options.n_tests));
}

void expect_sound(job_t job, const result_t *result)
{
    size_t used = 0;
    EACH(row, result->rows) {
        expect_values(job, result, row);
        used += fid_analysis_skipped(result->analysis, row) == NULL;
    }
    expect_that(result->summary->n == job.data.rows && result->summary->n_used == used);
    expect_ordered(result, FID_FIELD_LOWER, FID_FIELD_UPPER);
    expect_ordered(result, FID_FIELD_CI_LOWER, FID_FIELD_CI_UPPER);
    if (!job.data.group)
        expect_summary(job, result->summary);
    EACH(group, job.data.groups)
        expect_summary(job, fid_analysis_group(result->analysis, group));
}
