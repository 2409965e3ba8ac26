/* The distribution of a table's true effects, with the doubt about it left in. */
#ifndef FID_PRIOR_H
#define FID_PRIOR_H

#include "maths/scalar.h"
#include "prior/components.h"

typedef struct {
    double log_typical_se;
    double lowest_log_se, highest_log_se; /* that were fitted, beside the typical one */
    double se_power;                      /* alpha: effects grow as se to this power */
    double noise;                         /* v: the share of a row's variance that is its own */
    double shift, shift_chance;           /* an error that the rows may share, in standard errors */
    bool on_z_scale;                      /* it was learnt from statistics, so se has no bearing */
    /* Some row lies beyond the fitted standard errors, where effects are taken to grow no more. */
    bool is_extrapolated;
    fid_components_t components;
    double weight[FID_MAX_COMPONENTS];
    /* What one fitted row adds to a weight; 0 if the rows to be scored are not the fitted ones. */
    double row_weight[FID_MAX_COMPONENTS];
} fid_prior_t;

/* The log of u: an effect of b = 1, in a row's own standard errors. */
static inline double fid_prior_log_precision(const fid_prior_t *prior, double log_se)
{
    log_se = prior->on_z_scale ? 0 : fid_limited_log_se(log_se);
    double fitted = fid_clamp(log_se, prior->lowest_log_se, prior->highest_log_se);
    return prior->se_power * (prior->is_extrapolated ? fitted : log_se) - log_se;
}

/* A row's likelihood under each component, given its u. */
static inline void fid_prior_likelihood(const fid_prior_t *prior, fid_row_t row, double u,
                                        double *likelihood)
{
    fid_terms_t terms = {.ratios = fid_se_ratio_count(row.df, 1)};
    fid_components_meet(&prior->components, row, u, prior->noise, &terms, likelihood);
}

/* A row must not vouch for itself. Writes the weights less the row's own part in them, given its
 * likelihood under each component. */
static inline void fid_prior_without_row(const fid_prior_t *prior, const double *likelihood,
                                         double density, double *restrict weight)
{
    double inverse = 1 / density;
    for (size_t j = 0; j < prior->components.count; j++) {
        double share = likelihood[j] * prior->weight[j] * inverse;
        weight[j] = fid_max(prior->weight[j] - share * prior->row_weight[j],
                            prior->components.pseudo_count[j] * prior->row_weight[j]);
    }
}

/* Independent rows often get a noise a little under 1, and seldom one under 0.8. One with a
 * median far from 0 is likelier a common effect, which the bumps are too wide for. */
static inline double fid_prior_sure_noise(const fid_prior_t *prior)
{
    return prior->noise < 0.8 && fabs(prior->shift) < 1.5 ? prior->noise : 1;
}

/* How much of a weight comes from the rows, and not from its pseudo-count. */
static inline double fid_prior_evidence(const fid_prior_t *prior, size_t component)
{
    return fid_max(prior->weight[component] - prior->components.pseudo_count[component], 0);
}

/* An effect of b = 1, in the effects' own units, for rows of this se. */
static inline double fid_prior_unit(const fid_prior_t *prior, double log_se)
{
    return exp(prior->log_typical_se + log_se + fid_prior_log_precision(prior, log_se));
}

/* How fast the rows' posteriors change with log se, where 1 is as fast as u can. */
static inline double fid_prior_se_rate(const fid_prior_t *prior)
{
    if (prior->on_z_scale)
        return 0;
    if (prior->is_extrapolated)
        return 1;
    return fid_clamp(fid_max(1 - prior->se_power, fabs(prior->shift)), 0.1, 1);
}

/* The least `reach` of the components for these rows. */
static inline double fid_prior_reach(fid_row_t row, double u)
{
    return 1.5 * (fabs(row.t) + 4) / u;
}

#endif
