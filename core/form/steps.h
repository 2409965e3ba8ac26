/* The steps of fid_statistics_make that have files of their own. */
#ifndef FID_FORM_STEPS_H
#define FID_FORM_STEPS_H

#include "form/form.h"

/* Refuses values that cannot be, and marks the rows to leave out. */
FID_MUST_USE fid_status_t fid_screen_rows(const fid_data_t *data, const fid_reading_t *reading,
                                          uint8_t *skipped, fid_error_t *error);

/* Solves each row's df from its t and p. */
FID_MUST_USE fid_status_t fid_recover_df(const fid_data_t *data, fid_alternative_t alternative,
                                         const uint8_t *skipped, const fid_work_t *work,
                                         fid_column_t *df);

/* The squared Mahalanobis distance of each row's vector from the null value. */
FID_MUST_USE fid_status_t fid_mahalanobis(const fid_data_t *data, double null_value,
                                          const uint8_t *skipped, const fid_work_t *work,
                                          double *distance);

/* The z of a p-value; unsigned if it is two-sided. */
double fid_z_from_p(double p, fid_alternative_t alternative);

#endif
