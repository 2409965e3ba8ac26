/* Coordinates in which a row's posterior changes about equally fast everywhere. */
#ifndef FID_AXES_H
#define FID_AXES_H

#include "prior/estimates.h"

enum { FID_AXIS_T, FID_AXIS_SE, FID_AXIS_DF, FID_AXES };

/* Whole numbers of steps, from `first`, that cover a table's extent on each axis. */
typedef struct {
    double step[FID_AXES], first[FID_AXES];
    size_t count[FID_AXES]; /* 1 where all rows are alike */
    size_t size;            /* their product */
    fid_row_t low;
} fid_axes_t;

/* A step of 1 is one standard error near t = 0, a factor of e in se, and from 4.7 df to infinity.
 * An infinite step means that the axis has no bearing. */
fid_axes_t fid_axes_over(const fid_extent_t *extent, const double step[FID_AXES]);

/* Each row's place, in steps from `first`. A row that is left out has NaN on the axis of t. */
void fid_axes_locate(const fid_axes_t *axes, const fid_row_block_t *block, size_t count,
                     double place[FID_AXES][FID_BLOCK]);

fid_row_t fid_axes_row_at(const fid_axes_t *axes, const double place[FID_AXES]);

#endif
