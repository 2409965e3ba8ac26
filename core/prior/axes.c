#include "prior/axes.h"

#include "maths/scalar.h"
#include "maths/vector.h"

/* Beyond this t the bumps widen in proportion to it, and so do the steps. */
#define EVEN_REACH 6.0
#define DF_SCALE 8.0
/* Standard errors that agree to this share differ only by rounding. */
#define SAME_SE 1e-9

fid_axes_t fid_axes_over(const fid_extent_t *extent, const double step[FID_AXES])
{
    fid_row_t from = extent->low, to = extent->high;
    const double low[] = {EVEN_REACH * asinh(from.t / EVEN_REACH), from.log_se,
                          log1p(DF_SCALE / to.df)};
    const double high[] = {EVEN_REACH * asinh(to.t / EVEN_REACH), to.log_se,
                           log1p(DF_SCALE / from.df)};
    fid_axes_t axes = {.size = 1, .low = from};
    for (int axis = 0; axis < FID_AXES; axis++) {
        bool varies =
            axis == FID_AXIS_T || (high[axis] - low[axis] > SAME_SE && isfinite(step[axis]));
        axes.step[axis] = step[axis];
        /* The margins take up the rounding of a row's place. */
        axes.first[axis] = varies ? floor(low[axis] / step[axis] - 1e-6) : 0;
        if (axis == FID_AXIS_DF)
            axes.first[axis] = fid_max(axes.first[axis], 0);
        axes.count[axis] =
            varies ? (size_t)(floor(high[axis] / step[axis] + 1e-6) - axes.first[axis]) + 2 : 1;
        axes.size *= axes.count[axis];
    }
    return axes;
}

FID_VECTORISED void fid_axes_locate(const fid_axes_t *axes, const fid_row_block_t *block,
                                    size_t count, double place[FID_AXES][FID_BLOCK])
{
    double *t = place[FID_AXIS_T];
    for (size_t i = 0; i < count; i++) {
        double x = fabs(block->t[i]) * (1 / EVEN_REACH);
        t[i] = x + sqrt(1 + x * x);
        place[FID_AXIS_SE][i] = block->log_se[i];
    }
    fid_log_each(t, count);
    for (size_t i = 0; i < count; i++)
        t[i] = copysign(EVEN_REACH * t[i], block->t[i]);
    if (axes->count[FID_AXIS_DF] > 1) {
        for (size_t i = 0; i < count; i++)
            place[FID_AXIS_DF][i] = DF_SCALE / block->df[i];
        fid_log1p_each(place[FID_AXIS_DF], count);
    }
    for (int axis = 0; axis < FID_AXES; axis++) {
        double scale = 1 / axes->step[axis], first = axes->first[axis];
        for (size_t i = 0; i < count; i++)
            place[axis][i] = axes->count[axis] > 1 ? place[axis][i] * scale - first : 0;
    }
}

fid_row_t fid_axes_row_at(const fid_axes_t *axes, const double place[FID_AXES])
{
    double at[FID_AXES];
    for (int axis = 0; axis < FID_AXES; axis++)
        at[axis] = (axes->first[axis] + place[axis]) * axes->step[axis];
    fid_row_t row = axes->low;
    row.t = EVEN_REACH * sinh(at[FID_AXIS_T] / EVEN_REACH);
    if (axes->count[FID_AXIS_SE] > 1)
        row.log_se = at[FID_AXIS_SE];
    if (axes->count[FID_AXIS_DF] > 1)
        row.df = at[FID_AXIS_DF] > 1e-6 ? DF_SCALE / expm1(at[FID_AXIS_DF]) : INFINITY;
    return row;
}
