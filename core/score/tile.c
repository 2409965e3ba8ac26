#include "score/tile.h"

/* Past exp's range, so the LFDR is exactly 0 or 1, yet finite for interpolation. */
#define MOST_LOGIT 750.0

size_t fid_tile_load(fid_tile_t *tile, const fid_basis_t *basis, const double *position,
                     const double *df, size_t count)
{
    size_t rows = fid_min_size(count, FID_TILE), stride = fid_padded(rows);
    double *room = tile->room;
    tile->densities = (fid_densities_t){rows, stride, room + 4 * stride, room, room + stride};
    tile->locations = basis->count;
    tile->summed[0] = tile->summed[1] = NULL;
    tile->sums[0] = room + 2 * stride;
    tile->sums[1] = room + 3 * stride;
    fid_basis_densities(basis, position, df, &tile->densities);
    return rows;
}

static inline void sum_nodes(fid_tile_t *tile, const fid_atom_t *atom)
{
    if (atom->nodes[0] == tile->summed[1] && atom->nodes[0] != tile->summed[0]) {
        double *spare = tile->sums[0];
        tile->summed[1] = tile->summed[0];
        tile->summed[0] = atom->nodes[0];
        tile->sums[0] = tile->sums[1];
        tile->sums[1] = spare;
    }
    for (int side = 0; side < 2; side++) {
        const fid_node_t *node = atom->nodes[side];
        if (node == tile->summed[side])
            continue;
        tile->summed[side] = node;
        fid_fill(tile->sums[side], tile->densities.rows, 0);
        for (size_t j = 0; j < tile->locations; j++)
            if (node->weights[j] > 0)
                fid_add_scaled(tile->sums[side], node->weights[j],
                               fid_densities_of(&tile->densities, j), tile->densities.rows);
    }
}

static inline double real_part(const fid_tile_t *tile, const fid_atom_t *atom, size_t i)
{
    return atom->amounts[0] * tile->sums[0][i] + atom->amounts[1] * tile->sums[1][i];
}

FID_VECTORISED void fid_tile_density(fid_tile_t *tile, const fid_atom_t *atom, double *out)
{
    sum_nodes(tile, atom);
    size_t rows = tile->densities.rows;
#pragma omp simd
    for (size_t i = 0; i < rows; i++)
        out[i] = atom->pi0 * tile->densities.columns[i] + real_part(tile, atom, i);
}

FID_VECTORISED void fid_tile_lfdr(fid_tile_t *tile, const fid_atom_t *atom, double *out)
{
    fid_tile_density(tile, atom, out);
    size_t rows = tile->densities.rows;
#pragma omp simd
    for (size_t i = 0; i < rows; i++)
        out[i] = atom->pi0 * tile->densities.columns[i] / out[i];
}

/* The null's density is left out of its sum and added in logs, so the tiniest LFDR survives. */
FID_VECTORISED void fid_tile_mean_logit(fid_tile_t *tile, fid_blend_t blend, double *out)
{
    size_t rows = tile->densities.rows;
    double real[FID_TILE], certain[FID_TILE], mass_at_one = 0;
    fid_fill(out, rows, 0);
    fid_fill(real, rows, 0);
    for (size_t a = 0; a < blend.count; a++) {
        const fid_atom_t atom = blend.atoms[a];
        if (fid_atom_rest(&atom) == 0) {
            mass_at_one += atom.mass;
            continue;
        }
        sum_nodes(tile, &atom);
#pragma omp simd
        for (size_t i = 0; i < rows; i++) {
            double part = real_part(tile, &atom, i);
            double scale = atom.mass / (atom.pi0 * tile->densities.columns[i] + part);
            out[i] += atom.pi0 * scale;
            real[i] += part * scale;
        }
    }
    fid_log_each(out, rows);
    fid_log_each(real, rows);
    fid_add_scaled(out, 1, tile->densities.log_null, rows);
    if (mass_at_one > 0) {
        fid_fill(certain, rows, log(mass_at_one));
        fid_log_add_each(out, certain, rows);
    }
    for (size_t i = 0; i < rows; i++)
        out[i] = fid_clamp(out[i] - real[i], -MOST_LOGIT, MOST_LOGIT);
}
