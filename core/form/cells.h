/* Running a form over a block of rows, and how far the rounding of its cells may move the result.
 */
#ifndef FID_FORM_CELLS_H
#define FID_FORM_CELLS_H

#include "form/descriptor.h"

/* The columns that a sense's results rest on. */
fid_columns_t fid_sense_columns(const fid_sense_t *sense, const fid_data_t *data);

/* Room for the cells of columns that are constant, or that come from the rows of controls. */
typedef struct {
    double of[FID_COLUMN_KINDS][FID_BLOCK], null_value[FID_BLOCK];
} fid_spare_cells_t;

fid_cells_t fid_cells_load(const fid_sense_t *sense, const fid_data_t *data,
                           fid_column_t null_value, size_t first, size_t count,
                           fid_spare_cells_t *spare);

/* `marks` are those that the rows already have, or NULL. */
void fid_cells_convert(const fid_sense_t *sense, const fid_cells_t *cells, const uint8_t *marks,
                       fid_converted_t *out);

/* A column is written to so many decimals, or to so many significant digits. */
typedef struct {
    double unit, share; /* of the last digit: outright, and beside the first digit */
} fid_digits_t;

fid_digits_t fid_digits_of(fid_column_t column, size_t rows);

/* Half a unit in the last digit. */
double fid_rounding(fid_digits_t digits, double value);

typedef struct {
    double estimate[FID_BLOCK], se[FID_BLOCK], statistic[FID_BLOCK];
} fid_slack_t;

/* `digits` is by column, and `exact` is what the cells convert to as they are. */
void fid_cells_slack(const fid_sense_t *sense, const fid_cells_t *cells, const fid_digits_t *digits,
                     const fid_converted_t *exact, fid_slack_t *slack);

#endif
