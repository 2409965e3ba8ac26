/* Small symmetric systems, stored by rows. GSL's version reports a matrix that is not positive
 * definite to a global handler that aborts by default. */
#ifndef FID_CHOLESKY_H
#define FID_CHOLESKY_H

#include <stdbool.h>
#include <stddef.h>

enum { FID_MAX_CHOLESKY = 128 };

/* Replaces the lower triangle by the factors of L D L', with 1/D on the diagonal. A pivot below
 * `least` times its diagonal entry is raised to that, and the result is then false. */
bool fid_cholesky(double *matrix, size_t size, double least);

/* Replaces `vector` by the solution of matrix * x = vector. */
void fid_cholesky_solve(const double *factors, size_t size, double *vector);

#endif
