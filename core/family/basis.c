#include "family/basis.h"

#include "maths/vector.h"

#include <stdlib.h>
#include <string.h>

/* Floors that keep products of two densities, and of a density and 1 - pi0, clear of underflow.
 * The null's is lower because tiny LFDRs come from it. */
#define LOG_FLOOR (-230.0)
#define LOG_NULL_FLOOR (-350.0)

void fid_basis_init(fid_basis_t *basis, const fid_kernel_t *kernel, fid_list_t locations)
{
    basis->kernel = kernel;
    basis->count = locations.count;
    for (size_t j = 0; j < locations.count; j++) {
        basis->locations[j] = locations.values[j];
        basis->log_kept[j] = fid_kernel_log_kept(kernel, locations.values[j]);
    }
}

/* A row's likelihood peaks near its typical location, and past this margin it only falls. */
#define GRID_MARGIN 0.6

/* An effect this far short of a censoring cut passes it once in 44 times. Smaller ones show only in
 * the shape of the tail, which is too little to go by, so they count as null. */
#define UNSEEN_MARGIN 2.0

static int nearest_step(const fid_kernel_t *kernel)
{
    if (isnan(kernel->unseen))
        return 1;
    double location =
        kernel->family->typical_location(fid_max(kernel->cut - UNSEEN_MARGIN, 0), kernel->df);
    return (int)rint(fid_clamp(location, FID_GRID_STEP, FID_GRID_END) / FID_GRID_STEP);
}

static int grid_reach(const fid_kernel_t *kernel, double sign, double extreme, int nearest)
{
    /* The normal's peaks at the row itself, so the nearest grid point is the last. */
    double margin = kernel->family->has_df ? GRID_MARGIN : -FID_GRID_STEP / 2;
    double steps =
        ceil(fid_clamp(sign * extreme + margin, FID_GRID_STEP, FID_GRID_END) / FID_GRID_STEP);
    return fid_kernel_has_side(kernel, sign) ? (int)fid_max(steps, nearest) : 0;
}

void fid_basis_init_grid(fid_basis_t *basis, const fid_kernel_t *kernel, double lowest,
                         double highest)
{
    double locations[FID_MAX_LOCATIONS];
    size_t count = 0;
    int nearest = nearest_step(kernel), last = grid_reach(kernel, 1, highest, nearest);
    for (int steps = -grid_reach(kernel, -1, lowest, nearest); steps <= last; steps++)
        if (abs(steps) >= nearest)
            locations[count++] = steps * FID_GRID_STEP;
    fid_basis_init(basis, kernel, (fid_list_t){locations, count});
}

FID_VECTORISED static void rescale(const fid_densities_t *densities, size_t locations)
{
    size_t rows = densities->rows;
    double *restrict scale = densities->log_scale, *restrict null = densities->columns;
    memcpy(scale, null, rows * sizeof *scale);
    for (size_t j = 0; j < locations; j++) {
        const double *restrict column = fid_densities_of(densities, j);
        for (size_t i = 0; i < rows; i++)
            scale[i] = fid_max(scale[i], column[i]);
    }
    for (size_t i = 0; i < rows; i++) {
        densities->log_null[i] = null[i] - scale[i];
        null[i] = fid_max(null[i] - scale[i], LOG_NULL_FLOOR);
    }
    for (size_t j = 0; j < locations; j++) {
        double *restrict column = fid_densities_of(densities, j);
        for (size_t i = 0; i < rows; i++)
            column[i] = fid_max(column[i] - scale[i], LOG_FLOOR);
    }
}

void fid_basis_densities(const fid_basis_t *basis, const double *position, const double *df,
                         const fid_densities_t *densities)
{
    const fid_kernel_t *kernel = basis->kernel;
    double locations[FID_MAX_LOCATIONS + 1], log_kept[FID_MAX_LOCATIONS + 1];
    locations[0] = 0;
    log_kept[0] = fid_kernel_log_kept(kernel, 0);
    memcpy(locations + 1, basis->locations, basis->count * sizeof *locations);
    memcpy(log_kept + 1, basis->log_kept, basis->count * sizeof *log_kept);
    fid_kernel_log_densities(kernel, (fid_list_t){locations, basis->count + 1}, log_kept, position,
                             df, densities->rows, densities->columns, densities->stride);
    rescale(densities, basis->count);
    for (size_t column = 0; column <= basis->count; column++)
        fid_exp_each(densities->columns + column * densities->stride, densities->rows);
}
