/* One row's posterior: a point at the null value and a mixture of normals, in standard errors. */
#ifndef FID_POSTERIOR_H
#define FID_POSTERIOR_H

#include "prior/prior.h"

/* With room for the copy that a shared error moves, and for padding. */
enum { FID_MAX_TERMS = 2 * FID_MAX_COMPONENTS * FID_MAX_SE_RATIOS + 8 };

typedef struct {
    size_t count; /* a multiple of FID_LANES */
    double null_mass;
    double mean, variance; /* without the guard against a shared error */
    double shift, shift_chance;
    double weight[FID_MAX_TERMS], centre[FID_MAX_TERMS], precision[FID_MAX_TERMS]; /* 1 / sd */
    double ratio[FID_MAX_TERMS];
} fid_posterior_t;

/* The mixing over w is accurate down to probabilities of `tail`, and terms that weigh no more than
 * `least` are left out. If `pull` is not NULL, it gets the derivative of the mean by the log of
 * each component's weight. */
void fid_posterior_init(fid_posterior_t *posterior, const fid_prior_t *prior, fid_row_t row,
                        double tail, double least, double *pull);

/* P(side x effect > side x value), without the point. */
double fid_posterior_beyond(const fid_posterior_t *posterior, double side, double value);

double fid_posterior_sd(const fid_posterior_t *posterior);

/* The mean of max(-effect, 0); with a `rate`, of max(1 - exp(rate x effect), 0) / rate. */
double fid_posterior_loss(const fid_posterior_t *posterior, double rate);

/* The chance that a repeat has a normal score past `critical` on this side. */
double fid_posterior_replicates(const fid_posterior_t *posterior, double side, double critical,
                                double df);

#endif
