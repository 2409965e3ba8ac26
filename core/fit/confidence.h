/* K, the confidence distribution of pi0, as read from a fit's nodes. */
#ifndef FID_CONFIDENCE_H
#define FID_CONFIDENCE_H

#include "input/fit.h"

/* A share of nulls, and 1 minus it with its own digits. */
typedef struct {
    double pi0, rest;
} fid_split_t;

fid_split_t fid_split_of(double logit_pi0);

/* One mixing distribution: its real effects are the sum of two nodes' weights, in these amounts. */
typedef struct {
    double mass, pi0;
    const fid_node_t *nodes[2];
    double amounts[2];
} fid_mixing_t;

/* A weighted set of mixing distributions, by rising pi0. */
typedef struct {
    size_t count;
    const fid_mixing_t *mixings;
} fid_quadrature_t;

fid_mixing_t fid_mixing_of(const fid_node_t *node);

static inline double fid_mixing_rest(const fid_mixing_t *mixing)
{
    return mixing->amounts[0] + mixing->amounts[1];
}

/* The mixture at K's quantile Phi(root). */
fid_mixing_t fid_confidence_quantile(const fid_fit_t *fit, double root);

/* The mixtures that a method averages over, in scratch memory: all of K with its point masses, the
 * one at the estimate, or the one at the upper limit. */
typedef fid_status_t fid_quadrature_maker_t(const fid_fit_t *fit, const fid_work_t *work,
                                            fid_quadrature_t *quadrature);
FID_MUST_USE fid_quadrature_maker_t fid_confidence_quadrature, fid_quadrature_at_mle,
    fid_quadrature_at_limit;

#endif
