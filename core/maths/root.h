/* Where a rising function crosses zero. */
#ifndef FID_ROOT_H
#define FID_ROOT_H

typedef double fid_rising_t(const void *context, double x);

/* The nearer end if there is no crossing in [low, high]. GSL's solvers would allocate, and report
 * that case to a global handler that aborts by default. */
double fid_root(fid_rising_t *function, const void *context, double low, double high,
                double tolerance);

#endif
