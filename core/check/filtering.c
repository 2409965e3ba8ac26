/* A table of only the significant rows, only the winners, or absolute values has an empty stretch
 * around zero where the fitted mixture expects rows, and a cliff at its edge. The mixture would
 * read it as "every effect is real".
 *
 * The chance of so empty a stretch must be below 1e-9 in general. An edge that sits right at a
 * customary cut, such as p = 0.05, is evidence in itself, so there 1e-4 is enough, which catches
 * much shorter tables. */
#include "check/check.h"

#include "fit/selection.h"
#include "maths/student.h"
#include "maths/vector.h"

#include <stdio.h>

enum { NEAREST = 7 };

#define FARTHEST_EDGE 6.0
#define NARROWEST 0.05
#define REFUSE_BELOW 1e-9
#define REFUSE_AT_CUT_BELOW 1e-4
#define WARN_AT_CUT_BELOW 0.02

/* The cut of a table with one sign; then two-sided p of 0.1 (one-sided 0.05), 0.05, 0.01, 0.001 and
 * 5e-8. */
static const double customary_cuts[] = {0, 1.644854, 1.959964, 2.575830, 3.290527, 5.451311};

typedef struct {
    double low, high;     /* the empty stretch, in positions */
    double edge, spacing; /* the smallest |z|, and the mean gap between the few smallest */
    double width;         /* of the stretch, in z */
    double
        df; /* if t values are modelled as z, whose real effects then scatter less; else infinite */
} stretch_t;

/* The values nearest to zero on each side, or two that show the stretch to be too narrow to matter.
 */
static void find_nearest(const double *values, size_t rows, bool folded, double *low, double *high)
{
    double below = -INFINITY, above = INFINITY;
    for (size_t row = 0; row < rows && above - (folded ? 0 : below) > NARROWEST; row++) {
        double value = folded ? fabs(values[row]) : values[row];
        below = fid_max(below, value < 0 ? value : -INFINITY);
        above = fid_min(above, value >= 0 ? value : INFINITY);
    }
    *low = below;
    *high = above;
}

/* False if there are too few distinct values to have a spacing. */
static bool find_edge(const fid_sample_t *sample, stretch_t *stretch)
{
    double nearest[NEAREST];
    fid_fill(nearest, NEAREST, INFINITY);
    for (size_t row = 0; row < sample->rows; row++) {
        double size = fabs(sample->z[row]);
        size_t place = 0;
        if (!(size < nearest[NEAREST - 1]))
            continue;
        while (nearest[place] < size)
            place++;
        for (size_t k = NEAREST - 1; k > place && nearest[place] > size; k--)
            nearest[k] = nearest[k - 1];
        nearest[place] = size;
    }
    stretch->edge = nearest[0];
    stretch->spacing = (nearest[NEAREST - 1] - nearest[0]) / (NEAREST - 1);
    return isfinite(stretch->spacing);
}

static void find_stretch(const fid_sample_t *sample, const fid_kernel_t *kernel, stretch_t *stretch)
{
    double low = 0, high = 0;
    find_nearest(sample->z, sample->rows, kernel->folded, &low, &high);
    stretch->low = low;
    stretch->high = high;
    if (kernel->family->has_df)
        find_nearest(sample->position, sample->rows, kernel->folded, &stretch->low, &stretch->high);
    if (kernel->folded)
        low = 0;
    if (kernel->p_max < 1) /* only what lies past the declared cut is missing */
        stretch->width = fid_min(-low + high * kernel->folded, high) - fid_kernel_cut_score(kernel);
    else
        stretch->width = high - low;
}

static double size_quantile(const fid_points_t *points, double share)
{
    double low = 0, high = fid_max(-points->position[0], points->position[points->count - 1]);
    for (int pass = 0; pass < 40; pass++) {
        double middle = (low + high) / 2, within = 0;
        for (size_t i = 0; i < points->count; i++)
            within += fabs(points->position[i]) <= middle ? points->weight[i] : 0;
        *(within >= share * points->total ? &high : &low) = middle;
    }
    return high;
}

/* Real effects thin out towards zero; a cut leaves them densest at its edge. */
static bool has_cliff(const fid_points_t *points, const stretch_t *stretch)
{
    double quartile = size_quantile(points, 0.25), median = size_quantile(points, 0.5);
    return quartile - fid_min(-stretch->low, stretch->high) <= 1.5 * (median - quartile);
}

/* The probability that a row from this location, among those kept, falls in the stretch. */
static double mass_in(const fid_kernel_t *kernel, double location, const stretch_t *stretch)
{
    double noise = fid_student_spread_of_z(location, stretch->df);
    if (kernel->p_max >= 1)
        return exp(fid_kernel_log_mass(
            kernel, location, kernel->folded ? 0 : location + (stretch->low - location) / noise,
            location + (stretch->high - location) / noise));
    double log_mass = -INFINITY;
    if (fid_kernel_has_side(kernel, 1))
        log_mass = fid_kernel_log_mass(kernel, location, kernel->cut, stretch->high);
    if (fid_kernel_has_side(kernel, -1))
        log_mass = fid_log_add(log_mass,
                               fid_kernel_log_mass(kernel, -location, kernel->cut, -stretch->low));
    return exp(log_mass - fid_kernel_log_kept(kernel, location));
}

static double chance_of(const fid_mixture_t *mixture, const stretch_t *stretch)
{
    const fid_node_t *best = &mixture->fit.mle;
    fid_split_t split = fid_split_of(best->logit_pi0);
    double mass = split.pi0 > 0 ? split.pi0 * mass_in(&mixture->kernel, 0, stretch) : 0;
    for (size_t j = 0; j < mixture->basis.count; j++)
        if (split.rest * best->weights[j] > 0)
            mass += split.rest * best->weights[j] *
                    mass_in(&mixture->kernel, mixture->basis.locations[j], stretch);
    return exp(mixture->fit.n * log1p(-fid_min(mass, 1)));
}

/* The customary cut that the edge sits at, or NaN. */
static double cut_at(const stretch_t *stretch)
{
    bool one_sign = isinf(stretch->width);
    for (size_t k = !one_sign; k < sizeof customary_cuts / sizeof *customary_cuts; k++) {
        double past = stretch->edge - customary_cuts[k];
        if (past > -0.005 && past < fid_min(8 * stretch->spacing, 0.3))
            return customary_cuts[k];
    }
    return NAN;
}

static double cut_score(const stretch_t *stretch)
{
    return fid_or(cut_at(stretch), stretch->edge);
}

static fid_status_t refuse(const fid_study_t *study, const stretch_t *stretch)
{
    const fid_kernel_t *kernel = &study->mixture->kernel;
    double score = cut_score(stretch), sign = isinf(stretch->high) ? -1 : 1;
    bool one_sign = kernel->family->has_sign && !kernel->folded &&
                    (isinf(stretch->low) || isinf(stretch->high));
    char remedy[160];
    if (one_sign)
        (void)snprintf(remedy, sizeof remedy,
                       "`p_max=%.2g` with `alternative=%s`. If the signs were removed, set "
                       "`family=folded-normal`",
                       fid_selection_p_max(FID_GREATER, score), sign > 0 ? "greater" : "less");
    else
        (void)snprintf(
            remedy, sizeof remedy, "`p_max=%.2g`%s",
            fid_selection_p_max(kernel->family->has_sign ? FID_TWO_SIDED : FID_GREATER, score),
            kernel->family->has_sign && kernel->alternative != FID_TWO_SIDED
                ? " with `alternative=two-sided`"
                : "");
    return FID_FAIL(
        study->work->error, FID_FILTERED_INPUT, "p_max",
        "This table looks filtered: %s, with a sharp edge at |z| = %.3g. Analysed as it is, nearly "
        "every row would be called real. Send all the rows, or say in `n_tests` how many tests "
        "were run, or set %s. If nothing was removed, set `p_max=1`.",
        one_sign ? "every value has the same sign" : "it has no rows near zero", stretch->edge,
        remedy);
}

fid_status_t fid_check_filtering(const fid_study_t *study)
{
    const fid_mixture_t *mixture = study->mixture;
    stretch_t stretch;
    if (study->sample->used < NEAREST || study->plan->options.p_max == 1 ||
        !isnan(study->plan->n_tests))
        return FID_OK;
    find_stretch(study->sample, &mixture->kernel, &stretch);
    /* No density here is above 1, so a narrow stretch cannot be surprising. */
    if (stretch.width <= fid_max(NARROWEST, 5 / study->sample->total) ||
        !find_edge(study->sample, &stretch) || stretch.edge > FARTHEST_EDGE ||
        stretch.width <= (NEAREST - 1) * stretch.spacing)
        return FID_OK;
    bool t_as_z = study->plan->reading.is_t && !mixture->kernel.family->has_df;
    stretch.df = t_as_z ? study->statistics->df_span.df_high : INFINITY;
    bool at_cut = !isnan(cut_at(&stretch));
    if (!at_cut && !has_cliff(&mixture->points, &stretch))
        return FID_OK;
    double chance = chance_of(mixture, &stretch);
    if (chance < (at_cut ? REFUSE_AT_CUT_BELOW : REFUSE_BELOW))
        return refuse(study, &stretch);
    if (at_cut && chance < WARN_AT_CUT_BELOW)
        fid_warn(
            study->warnings, "possibly_filtered", FID_NOWHERE,
            "The rows stop just short of a customary cut, at |z| = %.3g. If only the significant "
            "or the positive results were sent, these results are far too confident: send all "
            "the rows, or set `n_tests`, or the cut: for a two-sided one, `p_max=%.2g`.",
            stretch.edge, fid_selection_p_max(FID_TWO_SIDED, cut_score(&stretch)));
    return FID_OK;
}
