/* A table's p-values as normal scores. */
#ifndef FID_FORM_P_VALUES_H
#define FID_FORM_P_VALUES_H

#include "form/cells.h"

/* The z of a row's p, of the kind `sense->p_side`; unsigned if that is two-sided. */
double fid_p_score(const fid_sense_t *sense, const fid_cells_t *cells, size_t i);

typedef struct {
    double low, high;
} fid_range_t;

/* The scores that a p could stand for, as it was written. `high` is infinite for a bound. */
fid_range_t fid_p_range(const fid_sense_t *sense, const fid_cells_t *cells,
                        const fid_digits_t *digits, size_t i);

/* The same without their sign, which makes the two one-sided kinds one. */
fid_range_t fid_range_size(fid_range_t range);

/* What a p of 0 stands for: the most that would be written so, and less than any other. */
double fid_p_of_zero(fid_column_t p, size_t rows);

#endif
