/* The posterior mean of a row's location under the fitted mixture.
 *
 * A grid component that stands for n rows is, in effect, their mean rounded to the grid, and each
 * row makes 1/n of it. So a row's effect in it is taken to lie 1/n of the way from the grid point
 * to the row itself. In a large table this is the plain posterior mean; a lone row, or an outlier
 * with a component to itself, keeps its own value instead of jumping to a grid point. */
#include "score/scoring.h"

#include "score/matrix.h"

typedef struct {
    const fid_mixture_t *mixture;
    fid_quadrature_t quadrature;
} shrinkage_t;

typedef struct {
    fid_matrix_t matrix;
    double own[FID_MATRIX_ROWS],
        beyond[FID_MATRIX_ROWS]; /* the row's location, up to the grid's end and past it */
    double effect[FID_MAX_LOCATIONS][FID_MATRIX_ROWS];
} shrinking_t;

static void load_rows(shrinking_t *rows, const fid_mixture_t *mixture, const double *position,
                      const double *df, size_t count)
{
    const fid_basis_t *basis = &mixture->basis;
    count = fid_matrix_load(&rows->matrix, basis, position, df, count);
    for (size_t j = 0; j < basis->count; j++)
        fid_kernel_effects(basis->kernel, basis->locations[j], position, df, count,
                           rows->effect[j]);
    for (size_t i = 0; i < count; i++) {
        double location = fid_kernel_own_location(basis->kernel, position[i], df[i]);
        rows->own[i] = fid_clamp(location, -FID_GRID_END, FID_GRID_END);
        rows->beyond[i] = mixture->fit.model == FID_MODEL_GRID ? location - rows->own[i] : 0;
    }
}

/* The node's density times its effect. */
FID_VECTORISED static void sum_node(const shrinking_t *rows, const fid_fit_t *fit,
                                    const fid_node_t *node, double *restrict sum)
{
    double real_rows = fit->n * fid_split_of(node->logit_pi0).rest;
    fid_fill(sum, rows->matrix.densities.rows, 0);
    for (size_t j = 0; j < rows->matrix.locations; j++) {
        double weight = node->weights[j];
        if (weight == 0)
            continue;
        double own_share = fit->model == FID_MODEL_GRID ? 1 / fid_max(real_rows * weight, 1) : 0;
        const double *density = fid_densities_of(&rows->matrix.densities, j),
                     *effect = rows->effect[j];
        for (size_t i = 0; i < rows->matrix.densities.rows; i++)
            sum[i] += weight * density[i] *
                      (effect[i] + own_share * (rows->own[i] - effect[i]) + rows->beyond[i]);
    }
}

/* Neighbouring mixings share their nodes, so each node is summed about twice. */
FID_VECTORISED static void average(shrinking_t *rows, const shrinkage_t *shrinkage, double *out)
{
    const fid_node_t *summed[2] = {NULL, NULL};
    double density[FID_MATRIX_ROWS], sums[2][FID_MATRIX_ROWS] = {{0}};
    for (size_t a = 0; a < shrinkage->quadrature.count; a++) {
        const fid_mixing_t mixing = shrinkage->quadrature.mixings[a];
        for (int side = 0; side < 2; side++) {
            if (summed[side] != mixing.nodes[side])
                sum_node(rows, &shrinkage->mixture->fit, mixing.nodes[side], sums[side]);
            summed[side] = mixing.nodes[side];
        }
        fid_matrix_density(&rows->matrix, &mixing, density);
        for (size_t i = 0; i < rows->matrix.densities.rows; i++)
            out[i] += mixing.mass *
                      (mixing.amounts[0] * sums[0][i] + mixing.amounts[1] * sums[1][i]) /
                      density[i];
    }
}

static void posterior_mean(const void *context, const double *position, const double *df,
                           size_t count, double *out)
{
    const shrinkage_t *shrinkage = context;
    shrinking_t rows;
    fid_fill(out, count, 0);
    for (size_t first = 0; first < count; first += FID_MATRIX_ROWS) {
        load_rows(&rows, shrinkage->mixture, position + first, df + first, count - first);
        average(&rows, shrinkage, out + first);
    }
}

fid_status_t fid_score_shrunk(const fid_study_t *study, fid_quadrature_t quadrature, double *out)
{
    const fid_sample_t *sample = study->sample;
    const fid_kernel_t *kernel = &study->mixture->kernel;
    FID_TRY(fid_score_smooth(study, posterior_mean, &(shrinkage_t){study->mixture, quadrature},
                             NULL, out));
    for (size_t row = 0; study->novel_share && row < sample->rows; row++) {
        double position = fid_kernel_position(kernel, sample->position[row]);
        double own = fid_kernel_own_location(kernel, position, fid_column_at(sample->df, row, 1));
        out[row] += study->novel_share[row] * (own - out[row]);
    }
    for (size_t row = 0; !fid_kernel_has_sign(kernel) && row < sample->rows; row++)
        out[row] = sample->position[row] < 0 ? -out[row] : out[row];
    return FID_OK;
}
