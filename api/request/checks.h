/* What can be wrong with a dataset's columns, apart from the values that the core judges. */
#ifndef REQUEST_CHECKS_H
#define REQUEST_CHECKS_H

#include "request/dataset.h"

/* Whether a role that is filled has one candidate, no flaw and the right shape. */
bool checks_is_sound(const dataset_t *dataset, role_t role);

/* These refuse the request, and return false. */
bool checks_refuse_unsound(const dataset_t *dataset, role_t role);
bool checks_refuse_no_columns(const dataset_t *dataset);

/* These refuse a table that has two readings. */
bool checks_decimal_marks(const dataset_t *dataset);
bool checks_last_row(const dataset_t *dataset);

#endif
