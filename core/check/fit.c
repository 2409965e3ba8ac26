/* Warnings about how well the fitted mixture describes the rows. */
#include "check/check.h"

#include "score/matrix.h"

/* Limits for pi0 that span more than this say nothing about it. */
#define UNRESOLVED_SPAN 0.95

/* The log density of a normal variable 6.2 standard deviations out. */
#define LOG_IMPOSSIBLE (-20.0)

/* A row past the grid's end is rightly called real, so it is doubted only this far out. */
#define FAR_PAST_GRID 40.0

static bool could_be_outside(const fid_mixture_t *mixture, double position, double df)
{
    const fid_kernel_t *kernel = &mixture->kernel;
    return mixture->fit.model != FID_MODEL_GRID || !fid_kernel_has_side(kernel, position) ||
           fabs(position) > kernel->family->typical_position(0, df) + FAR_PAST_GRID;
}

static size_t nearest_row(const fid_sample_t *sample, const fid_kernel_t *kernel, double position)
{
    size_t nearest = 0;
    double least = INFINITY;
    for (size_t row = 0; row < sample->rows; row++) {
        double distance = fabs(fid_kernel_position(kernel, sample->position[row]) - position);
        nearest = distance < least ? row : nearest;
        least = fid_min(least, distance);
    }
    return nearest;
}

/* How many rows no component could have given, and the position of the worst. */
static double count_outside(const fid_mixture_t *mixture, const fid_points_t *points, double *worst)
{
    double outside = 0, lowest = 0;
    fid_matrix_t matrix;
    for (size_t i = 0; i < points->count; i++) {
        /* The null itself covers the middle; near 0 a chi-square's density is small but no fault.
         */
        double position = points->position[i], df = points->df[i];
        double offset = position - mixture->kernel.family->typical_position(0, df);
        if ((mixture->kernel.family->has_sign ? fabs(offset) : offset) < 4 ||
            !could_be_outside(mixture, position, df))
            continue;
        fid_matrix_load(&matrix, &mixture->basis, &position, &df, 1);
        double log_density = matrix.densities.log_scale[0];
        outside += log_density < LOG_IMPOSSIBLE ? points->weight[i] : 0;
        *worst = log_density < lowest ? position : *worst;
        lowest = fid_min(lowest, log_density);
    }
    return outside;
}

static void check_outside(const fid_study_t *study)
{
    const fid_mixture_t *mixture = study->mixture;
    /* A stored fit has no points, so its two most extreme rows stand in. */
    fid_span_t span = study->sample->span;
    double ends[] = {span.low, span.high}, df[] = {mixture->kernel.df, mixture->kernel.df},
           one[] = {1, 1};
    fid_points_t extremes = {
        .count = span.low < span.high ? 2 : 1, .position = ends, .df = df, .weight = one};
    double worst = 0,
           outside =
               count_outside(mixture, study->plan->fit ? &extremes : &mixture->points, &worst);
    if (outside < 0.5)
        return;
    size_t row = nearest_row(study->sample, &mixture->kernel, worst);
    const char *advice = !fid_kernel_has_side(&mixture->kernel, worst)
                             ? "It lies on the side that this test ignores, so it is counted as "
                               "null; check the sign, or use a two-sided `alternative`."
                         : mixture->fit.model == FID_MODEL_GRID
                             ? "It is counted as a real effect; check that it is no slip of units "
                               "or of typing."
                             : "Its LFDR may be far off; leave out `locations` and `n_components` "
                               "to use the default grid, which covers any effect.";
    fid_warn(study->warnings, "outside_model", row,
             "The model could not have produced %s%.0f of the rows; the worst has z = %.4g. %s",
             study->plan->fit ? "at least " : "", outside, study->sample->z[row], advice);
}

static void check_locations(const fid_study_t *study)
{
    const fid_fit_t *fit = &study->mixture->fit;
    for (size_t j = 0; j < fit->locations.count && fit->mle.logit_pi0 < INFINITY; j++) {
        if (fabs(fit->locations.values[j]) < FID_GRID_STEP && fit->mle.weights[j] > 0) {
            fid_warn(
                study->warnings, "location_near_null", FID_NOWHERE,
                "A fitted effect size, %.2g standard errors, cannot be told from no effect, so "
                "the share of nulls and the LFDRs may be far too low. Leave out `n_components` "
                "to use the default grid, which keeps clear of zero.",
                fit->locations.values[j]);
            return;
        }
    }
}

fid_status_t fid_check_fit(const fid_study_t *study)
{
    fid_estimate_t pi0 = study->summary->pi0;
    if (pi0.upper - pi0.lower > UNRESOLVED_SPAN)
        fid_warn(study->warnings, "pi0_unresolved", FID_NOWHERE, "%s",
                 "These data cannot tell whether few or nearly all of the effects are real. The "
                 "results allow for that. More rows would sharpen them.");
    check_outside(study);
    if (study->mixture->fit.model == FID_MODEL_FREE)
        check_locations(study);
    if (!study->mixture->converged)
        fid_warn(study->warnings, "not_converged", FID_NOWHERE, "%s",
                 "The fit stopped before it had settled, so the results are approximate. Fewer or "
                 "more widely spaced `locations` make it easier.");
    return FID_OK;
}
