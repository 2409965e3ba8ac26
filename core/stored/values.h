/* The plain values in a stored fit. A reader returns false for the wrong shape, or for NULL. */
#ifndef FID_STORED_VALUES_H
#define FID_STORED_VALUES_H

#include "support/tree.h"

bool fid_value_is(const fid_value_t *value, fid_value_kind_t kind);
/* The items of an array or an object; 0 if it is not of that kind. */
size_t fid_value_count(const fid_value_t *value, fid_value_kind_t kind);

bool fid_read_number(const fid_value_t *value, double *number);
bool fid_read_choice(const fid_value_t *value, const char *const *choices, int *choice);
/* A bare number is a list of one, as R's jsonlite writes it. */
bool fid_read_list(const fid_value_t *value, size_t most, fid_list_t *list);

/* To so many significant digits, which keeps a fit quick to send. */
double fid_rounded(double value, int digits);
/* For short lists. */
void fid_put_rounded(fid_branch_t parent, const char *name, const double *values, size_t count,
                     int digits);

#endif
