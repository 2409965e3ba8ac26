#include "maths/cholesky.h"

#include "maths/vector.h"

#include <math.h>

/* Column by column, so that the inner loop is a vector update with nothing to wait for. */
FID_VECTORISED bool fid_cholesky(double *matrix, size_t size, double least)
{
    bool definite = true;
    double smallest[FID_MAX_CHOLESKY], column[FID_MAX_CHOLESKY];
    for (size_t i = 0; i < size; i++)
        smallest[i] = least * fabs(matrix[i * size + i]);
    for (size_t j = 0; j < size; j++) {
        double pivot = matrix[j * size + j];
        definite &= pivot > smallest[j];
        double inverse = matrix[j * size + j] = 1 / (pivot > smallest[j] ? pivot : smallest[j]);
        for (size_t i = j + 1; i < size; i++) {
            double *row = matrix + i * size;
            column[i] = row[j];
            row[j] *= inverse;
            fid_add_scaled(row + j + 1, -row[j], column + j + 1, i - j);
        }
    }
    return definite;
}

FID_VECTORISED void fid_cholesky_solve(const double *factors, size_t size, double *vector)
{
    for (size_t j = 0; j < size; j++) {
        double value = vector[j];
        for (size_t i = j + 1; i < size; i++)
            vector[i] -= factors[i * size + j] * value;
        vector[j] = value * factors[j * size + j];
    }
    for (size_t i = size; i-- > 1;)
        fid_add_scaled(vector, -vector[i], factors + i * size, i);
}
