/* The likelihood matrix of a few positions: their densities under each component, ready to be
 * weighed by many mixtures. */
#ifndef FID_MATRIX_H
#define FID_MATRIX_H

#include "family/basis.h"
#include "fit/confidence.h"
#include "maths/vector.h"

enum { FID_MATRIX_ROWS = 64 };

typedef struct {
    fid_densities_t densities;
    size_t locations;
    /* Neighbouring mixings share nodes, so the last two nodes' densities are remembered. */
    const fid_node_t *summed[2];
    double *sums[2];
    _Alignas(64) double room[(FID_MAX_LOCATIONS + 5) * FID_MATRIX_ROWS];
} fid_matrix_t;

/* Takes as many of the positions as fit, and returns how many that is. */
size_t fid_matrix_load(fid_matrix_t *matrix, const fid_basis_t *basis, const double *position,
                       const double *df, size_t count);

/* The mixing's density at each position, on the matrix's scale. */
void fid_matrix_density(fid_matrix_t *matrix, const fid_mixing_t *mixing, double *out);

void fid_matrix_lfdr(fid_matrix_t *matrix, const fid_mixing_t *mixing, double *out);

/* The logit of the quadrature's mean LFDR, within +-750. */
void fid_matrix_mean_logit(fid_matrix_t *matrix, fid_quadrature_t quadrature, double *out);

#endif
