/* The components of a mixture: the null, and a kernel at each of some locations. */
#ifndef FID_BASIS_H
#define FID_BASIS_H

#include "family/kernel.h"

#define FID_GRID_STEP 0.5
#define FID_GRID_END 20.0

typedef struct {
    const fid_kernel_t *kernel;
    size_t count;
    double locations[FID_MAX_LOCATIONS];
    double log_kept[FID_MAX_LOCATIONS];
} fid_basis_t;

void fid_basis_init(fid_basis_t *basis, const fid_kernel_t *kernel, fid_list_t locations);

/* The grid, as far on each side as it could get weight from rows whose typical locations lie
 * between `lowest` and `highest`. */
void fid_basis_init_grid(fid_basis_t *basis, const fid_kernel_t *kernel, double lowest,
                         double highest);

/* Densities at some positions, each row divided by its largest so that none underflows. */
typedef struct {
    size_t rows, stride;
    double *columns;   /* the null, then each location, `stride` apart */
    double *log_scale; /* the log of each row's divisor */
    double *log_null;  /* the log of the null's column, which unlike that column has no floor */
} fid_densities_t;

void fid_basis_densities(const fid_basis_t *basis, const double *position, const double *df,
                         const fid_densities_t *densities);

static inline double *fid_densities_of(const fid_densities_t *densities, size_t location)
{
    return densities->columns + (location + 1) * densities->stride;
}

#endif
