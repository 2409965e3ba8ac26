/* Rising curves, thinned so that a stored fit stays small. */
#ifndef FID_KNOTS_H
#define FID_KNOTS_H

#include "input/fit.h"
#include "support/sort.h"

/* Keeps enough of the points (ranked[i].value, y[i]) that straight lines between them pass within
 * 0.0005, and within 3%, of all the rest. Equal values must have equal y. */
FID_MUST_USE fid_status_t fid_knots_thin(const fid_ranked_t *ranked, const double *y, size_t count,
                                         const fid_work_t *work, fid_knots_t *knots);

/* Below the first knot the curve runs to the origin; above the last it has `final_slope`. */
double fid_knots_at(fid_knots_t knots, double x, double final_slope);

#endif
