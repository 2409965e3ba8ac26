/* The df at which a row's t has its p, for tools that write no df. */
#ifndef FID_FORM_SOLVE_DF_H
#define FID_FORM_SOLVE_DF_H

#include "form/cells.h"

#define FID_LEAST_DF 0.05

/* From FID_LEAST_DF to FID_MAX_DF: the nearest to giving `t` the score `z`. Both are unsigned.
 * It stops after a step that is this share of 1 / df, and is then some hundred times nearer. */
double fid_solve_df(double t, double z, double last_step);

/* Writes each row's df, and marks the rows that none explains. */
FID_MUST_USE fid_status_t fid_solve_each_df(const fid_sense_t *sense, const fid_data_t *data,
                                            const fid_work_t *work, uint8_t *marks, double *df);

#endif
