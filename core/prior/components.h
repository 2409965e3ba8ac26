/* The prior's components: a point at 0, and normal bumps that are dense near it and sparse far out.
 * They describe b, where a row's effect is u b standard errors; docs/method.md has the formulas. */
#ifndef FID_COMPONENTS_H
#define FID_COMPONENTS_H

#include "input/fit.h"
#include "prior/estimates.h"

enum { FID_MAX_SE_RATIOS = 21 };

/* The step between bumps falls from the first to the second as a table grows. */
#define FID_WIDEST_STEP 0.45
#define FID_NARROWEST_STEP 0.2

typedef struct {
    double finest; /* c: the bumps are evenly spaced within this of 0 */
    double step;   /* h: beyond it, each is about e^h times as far out as the last */
    size_t count;  /* the point, then the bumps from left to right; a multiple of FID_LANES */
    double mean[FID_MAX_COMPONENTS], variance[FID_MAX_COMPONENTS];
    double pseudo_count[FID_MAX_COMPONENTS];
    /* The part of each that stands for large effects, and the same for all the bumps that are too
     * far out for any row to need. */
    double large[FID_MAX_COMPONENTS], large_beyond;
    double large_factor; /* that they have been multiplied by */
} fid_components_t;

/* With bumps as far out as `reach`, and at least `least` components. */
void fid_components_init(fid_components_t *components, double finest, double step, double reach,
                         size_t least);

/* Multiplies the pseudo-counts for large effects. */
void fid_components_scale_large(fid_components_t *components, double factor);

/* A row's terms: one for each component and each w = se / true se, as [w][component]. */
typedef struct {
    size_t ratios;
    double *likelihood;      /* up to a factor that depends on df alone */
    double *mean, *variance; /* of the effect, in standard errors; NULL if they are not wanted */
    double *ratio;           /* w; wanted along with them */
} fid_terms_t;

/* How many values of w serve for probabilities down to `tail`. */
size_t fid_se_ratio_count(double df, double tail);

/* `noise` is the variance of z about the effect. Also sums each component's terms into `total`. */
void fid_components_meet(const fid_components_t *components, fid_row_t row, double u, double noise,
                         const fid_terms_t *terms, double *total);

/* The point's likelihood alone, on the same scale. */
double fid_components_null_likelihood(double t, double df, double noise);

#endif
