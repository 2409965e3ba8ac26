/* A few positions with their densities, ready to be weighed by many mixtures. */
#ifndef FID_TILE_H
#define FID_TILE_H

#include "family/basis.h"
#include "fit/confidence.h"
#include "maths/vector.h"

enum { FID_TILE = 64 };

typedef struct {
    fid_densities_t densities;
    size_t locations;
    /* Neighbouring atoms share nodes, so the last two nodes' densities are remembered. */
    const fid_node_t *summed[2];
    double *sums[2];
    _Alignas(64) double room[(FID_MAX_LOCATIONS + 5) * FID_TILE];
} fid_tile_t;

/* Takes as many of the positions as fit, and returns how many that is. */
size_t fid_tile_load(fid_tile_t *tile, const fid_basis_t *basis, const double *position,
                     const double *df, size_t count);

/* The atom's density at each position, on the tile's scale. */
void fid_tile_density(fid_tile_t *tile, const fid_atom_t *atom, double *out);

void fid_tile_lfdr(fid_tile_t *tile, const fid_atom_t *atom, double *out);

/* The logit of the blend's mean LFDR, within +-750. */
void fid_tile_mean_logit(fid_tile_t *tile, fid_blend_t blend, double *out);

#endif
