/* Which rows can be used, which are left out, and which values are errors. */
#ifndef FID_FORM_SCREEN_H
#define FID_FORM_SCREEN_H

#include "form/descriptor.h"

/* Refuses to read any of these columns that the caller marked as flawed. */
FID_MUST_USE fid_status_t fid_screen_flawed(const fid_data_t *data, fid_columns_t columns,
                                            fid_error_t *error);

/* Refuses values that cannot be, and marks the rows to leave out. */
FID_MUST_USE fid_status_t fid_screen_rows(const fid_data_t *data, const fid_sense_t *sense,
                                          fid_columns_t columns, uint8_t *marks,
                                          fid_error_t *error);

/* Refuses the first row in which a form has found a fault. */
FID_MUST_USE fid_status_t fid_screen_faults(const fid_data_t *data, const fid_sense_t *sense,
                                            const uint8_t *marks, fid_error_t *error);

#endif
