/* K, the confidence distribution of pi0, as read from a fit's nodes. */
#ifndef FID_CONFIDENCE_H
#define FID_CONFIDENCE_H

#include "support/work.h"

/* A share of nulls, and 1 minus it with its own digits. */
typedef struct {
    double pi0, rest;
} fid_split_t;

fid_split_t fid_split_of(double logit_pi0);

/* One mixture: its real effects are the sum of two nodes' weights, in these amounts. */
typedef struct {
    double mass, pi0;
    const fid_node_t *nodes[2];
    double amounts[2];
} fid_atom_t;

/* A distribution over mixtures, by rising pi0. */
typedef struct {
    size_t count;
    const fid_atom_t *atoms;
} fid_blend_t;

fid_atom_t fid_atom_of(const fid_node_t *node);

static inline double fid_atom_rest(const fid_atom_t *atom)
{
    return atom->amounts[0] + atom->amounts[1];
}

/* The mixture at K's quantile Phi(root). */
fid_atom_t fid_confidence_quantile(const fid_fit_t *fit, double root);

/* All of K, point masses included, as a quadrature rule. */
FID_MUST_USE fid_status_t fid_confidence_blend(const fid_fit_t *fit, const fid_work_t *work,
                                               fid_blend_t *blend);

#endif
