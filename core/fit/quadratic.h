/* One Newton step on the simplex: maximise g'd - d'Hd / 2, keeping w + d >= 0 and sum(d) = 0. */
#ifndef FID_QUADRATIC_H
#define FID_QUADRATIC_H

#include <fiducia.h>

enum { FID_MAX_WEIGHTS = FID_MAX_LOCATIONS + 1 };

typedef struct {
    size_t size;
    double weights[FID_MAX_WEIGHTS], gradient[FID_MAX_WEIGHTS];
    double *hessian; /* size by size, positive semidefinite */
    double *factors; /* room for as many again */
    double noise;    /* differences in the gradient below this are rounding */
} fid_quadratic_t;

/* Writes d, and returns what the model says it gains. A weight that reaches 0 does so exactly. */
double fid_quadratic_step(const fid_quadratic_t *problem, double *step);

#endif
