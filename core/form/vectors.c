/* Vector estimates, tested by their squared Mahalanobis distance from the null value. */
#include "form/vectors.h"

#include "maths/cholesky.h"
#include "maths/vector.h"

#include <string.h>

/* A pivot this small beside its variance is rounding: one part is a copy of the others. */
#define LEAST_PIVOT 1e-12

/* As a correlation; matrices are often rounded for export. */
#define MOST_ASYMMETRY 1e-6

fid_status_t fid_vectors_check(const fid_data_t *data, const fid_options_t *options,
                               fid_error_t *error)
{
    if (data->dimension > FID_MAX_DIMENSION)
        return FID_FAIL(error, FID_LIMIT_EXCEEDED, "estimate",
                        "The estimates have %zu parts each; the limit is %d.", data->dimension,
                        FID_MAX_DIMENSION);
    bool has_covariance = data->columns[FID_COLUMN_COVARIANCE].values;
    if (has_covariance != (data->dimension > 0) ||
        (has_covariance && !data->columns[FID_COLUMN_ESTIMATE].values))
        return FID_FAIL(error, FID_MISSING_COLUMN, "covariance",
                        "A vector parameter needs one vector a row in `estimate` and one matrix a "
                        "row in `covariance`.");
    const char *no_arms = "a vector is not a comparison of two arms";
    const fid_conflict_t conflicts[] = {
        {data->columns[FID_COLUMN_DF].values != NULL, "df", "covariance",
         "the degrees of freedom are the vectors' length"},
        {options->shape == FID_SHAPE_EQUAL_TAILED, "shape", "covariance",
         "a vector has no tails. Use highest-density"},
        {options->effect != FID_EFFECT_UNSET, "effect", "covariance", no_arms},
        {data->control_row != NULL, "control", "covariance", no_arms},
    };
    return has_covariance ? fid_refuse_conflicts(conflicts, FID_COUNT_OF(conflicts), error)
                          : FID_OK;
}

size_t fid_column_width(const fid_data_t *data, fid_column_id_t id)
{
    size_t parts = data->dimension > 0 ? data->dimension : 1;
    return id == FID_COLUMN_ESTIMATE ? parts : id == FID_COLUMN_COVARIANCE ? parts * parts : 1;
}

static bool is_symmetric(const double *matrix, size_t size)
{
    for (size_t i = 1; i < size; i++)
        for (size_t j = 0; j < i; j++)
            if (fabs(matrix[i * size + j] - matrix[j * size + i]) >
                MOST_ASYMMETRY * sqrt(matrix[i * size + i]) * sqrt(matrix[j * size + j]))
                return false;
    return true;
}

/* The fault of the matrix, or 0. */
static unsigned factorise(const double *covariance, size_t size, double *factors)
{
    memcpy(factors, covariance, size * size * sizeof *factors);
    if (!is_symmetric(covariance, size))
        return FID_FAULT_ASYMMETRIC;
    return fid_cholesky(factors, size, LEAST_PIVOT) ? 0 : FID_FAULT_NOT_DEFINITE;
}

static void from_vectors(const fid_sense_t *sense, const fid_cells_t *cells, fid_converted_t *out)
{
    (void)sense;
    fid_column_t estimate = cells->data->columns[FID_COLUMN_ESTIMATE];
    fid_column_t covariance = cells->data->columns[FID_COLUMN_COVARIANCE];
    size_t size = cells->data->dimension;
    double factors[FID_MAX_DIMENSION * FID_MAX_DIMENSION];
    const double *factorised = NULL;
    fid_fill(out->df, cells->count, (double)size);
    fid_fill(out->statistic, cells->count, NAN);
    for (size_t i = 0, row = cells->first; i < cells->count; i++, row++) {
        const double *matrix = covariance.values + (covariance.constant ? 0 : row * size * size);
        if (!out->mark[i] && matrix != factorised)
            out->mark[i] = (uint8_t)factorise(matrix, size, factors);
        if (out->mark[i])
            continue;
        factorised = matrix;
        const double *parts = estimate.values + (estimate.constant ? 0 : row * size);
        double offset[FID_MAX_DIMENSION], solved[FID_MAX_DIMENSION];
        for (size_t k = 0; k < size; k++)
            solved[k] = offset[k] = parts[k] - cells->null_value[i];
        fid_cholesky_solve(factors, size, solved);
        out->statistic[i] = fid_max(fid_or(fid_dot(offset, solved, size), INFINITY), 0);
    }
}

const fid_form_t fid_form_vectors = {
    .column = FID_COLUMN_COVARIANCE,
    .needs = FID_COLUMN(COVARIANCE),
    .also_reads = FID_COLUMN(ESTIMATE),
    .traits = FID_FORM_EFFECTS | FID_FORM_SQUARED | FID_FORM_OWN_DF | FID_FORM_ALONE,
    .kind = FID_KIND_ESTIMATE,
    .convert = from_vectors,
    .phrase = "`estimate` is the estimate, a vector with the covariance matrix `covariance`"};
