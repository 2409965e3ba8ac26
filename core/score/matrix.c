#include "score/matrix.h"

/* Past exp's range, so the LFDR is exactly 0 or 1, yet finite for interpolation. */
#define MOST_LOGIT 750.0

size_t fid_matrix_load(fid_matrix_t *matrix, const fid_basis_t *basis, const double *position,
                       const double *df, size_t count)
{
    size_t rows = fid_min_size(count, FID_MATRIX_ROWS), stride = fid_padded(rows);
    double *room = matrix->room;
    matrix->densities = (fid_densities_t){rows, stride, room + 4 * stride, room, room + stride};
    matrix->locations = basis->count;
    matrix->summed[0] = matrix->summed[1] = NULL;
    matrix->sums[0] = room + 2 * stride;
    matrix->sums[1] = room + 3 * stride;
    fid_basis_densities(basis, position, df, &matrix->densities);
    return rows;
}

static inline void sum_nodes(fid_matrix_t *matrix, const fid_mixing_t *mixing)
{
    if (mixing->nodes[0] == matrix->summed[1] && mixing->nodes[0] != matrix->summed[0]) {
        double *spare = matrix->sums[0];
        matrix->summed[1] = matrix->summed[0];
        matrix->summed[0] = mixing->nodes[0];
        matrix->sums[0] = matrix->sums[1];
        matrix->sums[1] = spare;
    }
    for (int side = 0; side < 2; side++) {
        const fid_node_t *node = mixing->nodes[side];
        if (node == matrix->summed[side])
            continue;
        matrix->summed[side] = node;
        fid_fill(matrix->sums[side], matrix->densities.rows, 0);
        for (size_t j = 0; j < matrix->locations; j++)
            if (node->weights[j] > 0)
                fid_add_scaled(matrix->sums[side], node->weights[j],
                               fid_densities_of(&matrix->densities, j), matrix->densities.rows);
    }
}

static inline double real_part(const fid_matrix_t *matrix, const fid_mixing_t *mixing, size_t i)
{
    return mixing->amounts[0] * matrix->sums[0][i] + mixing->amounts[1] * matrix->sums[1][i];
}

FID_VECTORISED void fid_matrix_density(fid_matrix_t *matrix, const fid_mixing_t *mixing,
                                       double *out)
{
    sum_nodes(matrix, mixing);
    size_t rows = matrix->densities.rows;
#pragma omp simd
    for (size_t i = 0; i < rows; i++)
        out[i] = mixing->pi0 * matrix->densities.columns[i] + real_part(matrix, mixing, i);
}

FID_VECTORISED void fid_matrix_lfdr(fid_matrix_t *matrix, const fid_mixing_t *mixing, double *out)
{
    fid_matrix_density(matrix, mixing, out);
    size_t rows = matrix->densities.rows;
#pragma omp simd
    for (size_t i = 0; i < rows; i++)
        out[i] = mixing->pi0 * matrix->densities.columns[i] / out[i];
}

/* The null's density is left out of its sum and added in logs, so the tiniest LFDR survives. */
FID_VECTORISED void fid_matrix_mean_logit(fid_matrix_t *matrix, fid_quadrature_t quadrature,
                                          double *out)
{
    size_t rows = matrix->densities.rows;
    double real[FID_MATRIX_ROWS], certain[FID_MATRIX_ROWS], mass_at_one = 0;
    fid_fill(out, rows, 0);
    fid_fill(real, rows, 0);
    for (size_t a = 0; a < quadrature.count; a++) {
        const fid_mixing_t mixing = quadrature.mixings[a];
        if (fid_mixing_rest(&mixing) == 0) {
            mass_at_one += mixing.mass;
            continue;
        }
        sum_nodes(matrix, &mixing);
#pragma omp simd
        for (size_t i = 0; i < rows; i++) {
            double part = real_part(matrix, &mixing, i);
            double scale = mixing.mass / (mixing.pi0 * matrix->densities.columns[i] + part);
            out[i] += mixing.pi0 * scale;
            real[i] += part * scale;
        }
    }
    fid_log_each(out, rows);
    fid_log_each(real, rows);
    fid_add_scaled(out, 1, matrix->densities.log_null, rows);
    if (mass_at_one > 0) {
        fid_fill(certain, rows, log(mass_at_one));
        fid_log_add_each(out, certain, rows);
    }
    for (size_t i = 0; i < rows; i++)
        out[i] = fid_clamp(out[i] - real[i], -MOST_LOGIT, MOST_LOGIT);
}
