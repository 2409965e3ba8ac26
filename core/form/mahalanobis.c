#include "form/steps.h"

#include "maths/cholesky.h"
#include "maths/vector.h"

#include <string.h>

/* A pivot this small beside its variance is rounding: one part is a copy of the others. */
#define LEAST_PIVOT 1e-12

/* As a correlation; matrices are often rounded for export. */
#define MOST_ASYMMETRY 1e-6

static bool is_symmetric(const double *matrix, size_t size)
{
    for (size_t i = 1; i < size; i++)
        for (size_t j = 0; j < i; j++)
            if (fabs(matrix[i * size + j] - matrix[j * size + i]) >
                MOST_ASYMMETRY * sqrt(matrix[i * size + i]) * sqrt(matrix[j * size + j]))
                return false;
    return true;
}

static fid_status_t factorise(const double *covariance, size_t size, size_t row, double *factors,
                              fid_error_t *error)
{
    memcpy(factors, covariance, size * size * sizeof *factors);
    if (!is_symmetric(covariance, size))
        return FID_FAIL_AT(error, FID_INVALID_VALUE, "covariance", row,
                           "`covariance` is not symmetric. Send the whole matrix.");
    if (!fid_cholesky(factors, size, LEAST_PIVOT))
        return FID_FAIL_AT(error, FID_INVALID_VALUE, "covariance", row,
                           "`covariance` is not positive definite. Check that every variance is "
                           "positive, and drop any metric that is a combination of the others.");
    return FID_OK;
}

fid_status_t fid_mahalanobis(const fid_data_t *data, double null_value, const uint8_t *skipped,
                             const fid_work_t *work, double *distance)
{
    fid_column_t estimate = data->columns[FID_COLUMN_ESTIMATE];
    fid_column_t covariance = data->columns[FID_COLUMN_COVARIANCE];
    size_t size = data->dimension;
    double *factors = FID_TAKE(work->scratch, double, size *size);
    FID_TRY(fid_work_memory(work));
    const double *factorised = NULL;
    for (size_t row = 0; row < data->rows; row++) {
        distance[row] = NAN;
        if (skipped[row])
            continue;
        const double *matrix = covariance.values + (covariance.constant ? 0 : row * size * size);
        if (matrix != factorised)
            FID_TRY(factorise(matrix, size, row, factors, work->error));
        factorised = matrix;
        double offset[FID_MAX_DIMENSION], solved[FID_MAX_DIMENSION];
        for (size_t i = 0; i < size; i++)
            solved[i] = offset[i] =
                estimate.values[(estimate.constant ? 0 : row * size) + i] - null_value;
        fid_cholesky_solve(factors, size, solved);
        distance[row] = fid_max(fid_or(fid_dot(offset, solved, size), INFINITY), 0);
    }
    return FID_OK;
}
