/* Student's t as a map to and from the normal score z with the same tail. */
#ifndef FID_STUDENT_H
#define FID_STUDENT_H

#include "maths/surface.h"

/* The log density at 0. */
double fid_student_log_peak(double df);

double fid_student_to_z(double t, double df);
double fid_student_from_z(double z, double df);

/* The same two maps for whole columns. `span` gives the df and the number of values to come;
 * a block is converted in place. */
FID_MUST_USE fid_status_t fid_student_tabulate_to_z(fid_surface_t *table, fid_span_t span,
                                                    const fid_work_t *work);
FID_MUST_USE fid_status_t fid_student_tabulate_from_z(fid_surface_t *table, fid_span_t span,
                                                      const fid_work_t *work);
void fid_student_block_to_z(const fid_surface_t *table, const double *df, size_t count,
                            double *values);
void fid_student_block_from_z(const fid_surface_t *table, const double *df, size_t count,
                              double *values);

/* The sd of the z of a t whose effect puts it near this z: below 1, since a large t is compressed.
 */
double fid_student_spread_of_z(double z, double df);

#endif
