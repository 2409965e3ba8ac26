/* Several smooth functions of a row, for every row of a table. In a long table they are worked out
 * at the corners of the lattice cells that hold a row, and interpolated. */
#ifndef FID_LATTICE_H
#define FID_LATTICE_H

#include "prior/axes.h"

enum { FID_MAX_OUTPUTS = 6 };

typedef struct {
    const void *context;
    size_t outputs;
    size_t quantiles; /* the first outputs, which may jump between modes or rest at 0 */
    /* How fast the outputs change with log se, where 1 is as fast as u may; infinite if they are
     * not to be interpolated. */
    double se_rate;
    /* Writes the outputs of `count` rows, row after row. */
    void (*exact)(const void *context, const fid_row_t *rows, size_t count, double *out);
    /* Takes one row's outputs, which are NULL if it is left out. */
    void (*deliver)(const void *context, size_t index, fid_row_t row, const double *outputs);
} fid_row_function_t;

FID_MUST_USE fid_status_t fid_lattice_apply(const fid_row_function_t *function,
                                            const fid_estimates_t *estimates, double log_typical,
                                            const fid_extent_t *extent, const fid_work_t *work);

#endif
