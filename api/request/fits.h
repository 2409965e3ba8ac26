/* The option `fits`: a stored fit for each group, by its name. */
#ifndef REQUEST_FITS_H
#define REQUEST_FITS_H

#include "request/dataset.h"

/* Lists the fits by the number of their group, in `list`, and refuses a group that has none. */
bool fits_match(const fid_value_t *fits, const dataset_t *dataset, buffer_t *list);

#endif
