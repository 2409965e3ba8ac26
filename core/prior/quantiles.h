/* The ends of a row's interval, and its median. */
#ifndef FID_QUANTILES_H
#define FID_QUANTILES_H

#include "prior/posterior.h"

/* Writes the values with probability below[k] under them and above[k] over them. Both are given so
 * that the smaller keeps its digits; where it is 0 the value is infinite. */
void fid_posterior_quantiles(const fid_posterior_t *posterior, const double *below,
                             const double *above, size_t count, double *out);

#endif
