/* The table's own centre, as a null value. */
#ifndef FID_FORM_POOLED_H
#define FID_FORM_POOLED_H

#include "form/descriptor.h"

/* Writes that of each group, or of the table; NaN for one with no row in use. */
FID_MUST_USE fid_status_t fid_pool(const fid_sense_t *sense, const fid_data_t *data,
                                   const uint8_t *marks, const fid_work_t *work, double *centres);

#endif
