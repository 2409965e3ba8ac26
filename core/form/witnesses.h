/* A table's statistic, p and limits are witnesses to how it should be read. This is the sample of
 * rows in which they are heard. */
#ifndef FID_FORM_WITNESSES_H
#define FID_FORM_WITNESSES_H

#include "form/cells.h"

/* Most of the sample is spread over the table, and the rest are rows with the smallest p. */
enum { FID_SPREAD_ROWS = 64, FID_SAMPLE_ROWS = 80 };

/* Real tables have some rows that were fitted in another way. */
enum { FID_ROWS_PER_EXCEPTION = 20 };

#define FID_P_COLUMNS (FID_COLUMN(P) | FID_COLUMN(NEG_LOG10_P))
#define FID_LIMIT_COLUMNS (FID_COLUMN(CI_LOWER) | FID_COLUMN(CI_UPPER))
#define FID_STATISTIC_COLUMNS                                                                      \
    (FID_COLUMN(T) | FID_COLUMN(Z) | FID_COLUMN(STATISTIC) | FID_COLUMN(CHISQ))
#define FID_WITNESS_COLUMNS (FID_P_COLUMNS | FID_LIMIT_COLUMNS | FID_STATISTIC_COLUMNS)

/* It points into itself. */
typedef struct {
    fid_columns_t columns;
    fid_cells_t cells;
    size_t row[FID_SAMPLE_ROWS];
    fid_digits_t digits[FID_COLUMN_KINDS];
    double values[FID_COLUMN_KINDS][FID_SAMPLE_ROWS];
} fid_witnesses_t;

/* Of `present`, a "p" that is no probability is left out of `columns`. */
void fid_witnesses_gather(fid_witnesses_t *witnesses, const fid_data_t *data,
                          fid_columns_t present);

/* How many rows of the sample have a value from `low` up to, but not including, `high`. */
size_t fid_witnesses_count(const fid_witnesses_t *witnesses, fid_column_id_t column, double low,
                           double high);

/* How many have all the columns `with`, and if `without` names any, lack one of those. */
size_t fid_witnesses_rows(const fid_witnesses_t *witnesses, fid_columns_t with,
                          fid_columns_t without);

#endif
