#include "maths/cholesky.h"

#include <math.h>

bool fid_cholesky(double *matrix, size_t size, double least)
{
    bool definite = true;
    for (size_t i = 0; i < size; i++) {
        double *row = matrix + i * size;
        for (size_t j = 1; j < i; j++) {
            double entry = row[j];
            for (size_t k = 0; k < j; k++)
                entry -= row[k] * matrix[j * size + k];
            row[j] = entry;
        }
        double pivot = row[i], smallest = least * fabs(row[i]);
        for (size_t j = 0; j < i; j++) {
            double factor = row[j] * matrix[j * size + j];
            pivot -= factor * row[j];
            row[j] = factor;
        }
        if (!(pivot > smallest)) {
            definite = false;
            pivot = smallest;
        }
        row[i] = 1 / pivot;
    }
    return definite;
}

void fid_cholesky_solve(const double *factors, size_t size, double *vector)
{
    for (size_t i = 1; i < size; i++) {
        double value = vector[i];
        for (size_t j = 0; j < i; j++)
            value -= factors[i * size + j] * vector[j];
        vector[i] = value;
    }
    for (size_t i = size; i-- > 0;) {
        double value = vector[i] * factors[i * size + i];
        for (size_t j = i + 1; j < size; j++)
            value -= factors[j * size + i] * vector[j];
        vector[i] = value;
    }
}
