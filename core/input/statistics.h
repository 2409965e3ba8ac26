/* From the caller's columns to one statistic a row. */
#ifndef FID_STATISTICS_H
#define FID_STATISTICS_H

#include "input/plan.h"
#include "maths/surface.h"

/* A t on more degrees of freedom is normal to nine digits. */
#define FID_MAX_DF 1e9

typedef struct {
    size_t rows;
    fid_column_t estimate, se; /* an absent se is 1; NaN where it cannot be recovered */
    fid_column_t df;           /* absent for a normal statistic */
    fid_span_t df_span;
    double *z;        /* NaN in a row that is left out */
    double *position; /* the same array as z in the normal families */
    uint8_t *skipped; /* for fid_skip_reason */
} fid_statistics_t;

FID_MUST_USE fid_status_t fid_statistics_make(const fid_data_t *data, const fid_plan_t *plan,
                                              const fid_work_t *work, fid_statistics_t *statistics);

/* Its steps that have files of their own. */

/* Refuses values that cannot be, and marks the rows to leave out. */
FID_MUST_USE fid_status_t fid_screen_rows(const fid_data_t *data, const fid_plan_t *plan,
                                          uint8_t *skipped, fid_error_t *error);

/* Solves each row's df from its t and p. */
FID_MUST_USE fid_status_t fid_recover_df(const fid_data_t *data, const fid_plan_t *plan,
                                         const uint8_t *skipped, const fid_work_t *work,
                                         fid_column_t *df);

/* The squared Mahalanobis distance of each row's vector from the null value. */
FID_MUST_USE fid_status_t fid_mahalanobis(const fid_data_t *data, double null_value,
                                          const uint8_t *skipped, const fid_work_t *work,
                                          double *distance);

/* The z of a p-value; unsigned if it is two-sided. */
double fid_z_from_p(double p, fid_alternative_t alternative);

/* NULL for a row that is used. */
const char *fid_skip_reason(uint8_t skipped);

#endif
