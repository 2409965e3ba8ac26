/* What sets the form of vectors apart: its cells hold several numbers each. */
#ifndef FID_FORM_VECTORS_H
#define FID_FORM_VECTORS_H

#include "form/descriptor.h"

/* After this, a table has a covariance only if it has vectors. */
FID_MUST_USE fid_status_t fid_vectors_check(const fid_data_t *data, const fid_options_t *options,
                                            fid_error_t *error);

/* How many numbers a row has in this column. */
size_t fid_column_width(const fid_data_t *data, fid_column_id_t id);

#endif
