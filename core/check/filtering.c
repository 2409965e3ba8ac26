/* A table of only the significant rows, only the winners, or absolute values has an empty stretch
 * around zero where the fitted mixture expects rows, and a cliff at its edge. The mixture would
 * read it as "every effect is real".
 *
 * The chance of so empty a stretch must be below 1e-9 in general. An edge that sits right at a
 * customary cut, such as p = 0.05, is evidence in itself, so there 1e-4 is enough, which catches
 * much shorter tables. */
#include "check/check.h"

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
    double width;         /* of the stretch, in z; past a cut, of its wider side */
    bool is_past_cut;     /* only what lies past a declared cut can be missing */
    /* If t values are modelled as z, whose real effects then scatter less; else infinite. */
    double df;
} stretch_t;

/* The values nearest to zero on each side, or two that show the stretch to be too narrow to matter.
 */
static void find_nearest(const double *values, size_t rows, const fid_kernel_t *kernel, double *low,
                         double *high)
{
    double below = fid_kernel_lowest_z(kernel), above = INFINITY;
    for (size_t row = 0; row < rows && above - below > NARROWEST; row++) {
        double value = fid_kernel_position(kernel, values[row]);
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

static void find_stretch(const fid_study_t *study, stretch_t *stretch)
{
    const fid_sample_t *sample = study->sample;
    const fid_kernel_t *kernel = &study->mixture->kernel;
    find_nearest(sample->z, sample->rows, kernel, &stretch->low, &stretch->high);
    double cut = study->plan->cut.score, low = stretch->low, high = stretch->high;
    stretch->is_past_cut = !fid_cut_is_whole(&study->plan->cut);
    double above = fid_kernel_has_side(kernel, 1) ? high - fid_max(cut, low) : 0;
    double below = fid_kernel_has_side(kernel, -1) ? fid_min(-cut, high) - low : 0;
    stretch->width = stretch->is_past_cut ? fid_max(above, below) : high - low;
    if (kernel->family->has_df)
        find_nearest(sample->position, sample->rows, kernel, &stretch->low, &stretch->high);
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
    double edge = stretch->low < 0 ? fid_min(-stretch->low, stretch->high) : stretch->high;
    return quartile - edge <= 1.5 * (median - quartile);
}

/* The probability that a row from this location, among those kept, falls in the stretch. */
static double mass_in(const fid_kernel_t *kernel, double location, const stretch_t *stretch)
{
    if (stretch->is_past_cut)
        return exp(fid_kernel_log_kept_between(kernel, location, stretch->low, stretch->high) -
                   fid_kernel_log_kept(kernel, location));
    double noise = fid_student_spread_of_z(location, stretch->df);
    return exp(fid_kernel_log_mass(kernel, location, location + (stretch->low - location) / noise,
                                   location + (stretch->high - location) / noise));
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

static fid_status_t refuse(const fid_study_t *study, const stretch_t *stretch)
{
    const fid_kernel_t *kernel = &study->mixture->kernel;
    bool one_sign = fid_kernel_has_sign(kernel) && isinf(stretch->high - stretch->low);
    bool two_sided = kernel->family->has_sign && !one_sign;
    fid_hidden_cut_t hidden = {.alternative = two_sided ? FID_TWO_SIDED : FID_GREATER,
                               .score = fid_or(cut_at(stretch), stretch->edge),
                               .also = ""};
#define UNLESS_UNSIGNED ". If the signs were removed, set `family=folded-normal`"
    if (one_sign)
        hidden.also = isinf(stretch->high) ? " with `alternative=less`" UNLESS_UNSIGNED
                                           : " with `alternative=greater`" UNLESS_UNSIGNED;
    else if (two_sided && kernel->alternative != FID_TWO_SIDED)
        hidden.also = " with `alternative=two-sided`";
    (void)snprintf(hidden.finding, sizeof hidden.finding,
                   "This table looks filtered: %s, with a sharp edge at |z| = %.3g",
                   one_sign ? "every value has the same sign" : "it has no rows near zero",
                   stretch->edge);
    return fid_cut_refuse(&hidden, study->work->error);
}

static void warn(const fid_study_t *study, const stretch_t *stretch)
{
    fid_hidden_cut_t hidden = {.score = cut_at(stretch)};
    (void)snprintf(hidden.finding, sizeof hidden.finding,
                   "The rows stop just short of a customary cut, at |z| = %.3g", stretch->edge);
    fid_cut_warn(&hidden, study->warnings);
}

fid_status_t fid_check_filtering(const fid_study_t *study)
{
    const fid_mixture_t *mixture = study->mixture;
    stretch_t stretch;
    if (study->sample->used < NEAREST || !fid_cut_may_be_hidden(&study->plan->cut))
        return FID_OK;
    find_stretch(study, &stretch);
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
        warn(study, &stretch);
    return FID_OK;
}
