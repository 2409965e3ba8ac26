/* Thinning keeps the fan of slopes from the last knot that pass near every point since, and sets a
 * knot when the next point leaves the fan. Between every second knot y grows by at least its
 * tolerance, which bounds their number below FID_MAX_KNOTS. */
#include "score/knots.h"

#include "maths/scalar.h"

static double tolerance_at(double y)
{
    return fid_min(0.0005, 0.03 * y) + 1e-12;
}

/* The farthest point that a line from `start` can go to. */
static size_t farthest_reach(const fid_ranked_t *ranked, const double *y, size_t start,
                             size_t count)
{
    double least = -INFINITY, most = INFINITY;
    size_t reached = start;
    for (size_t i = start + 1; i < count; i++) {
        double run = ranked[i].value - ranked[start].value, rise = y[i] - y[start];
        if (ranked[i].value > ranked[i - 1].value) {
            if (rise < least * run || rise > most * run)
                break;
            least = fid_max(least, (rise - tolerance_at(y[i])) / run);
            most = fid_min(most, (rise + tolerance_at(y[i])) / run);
        }
        reached = i;
    }
    return reached;
}

fid_status_t fid_knots_thin(const fid_ranked_t *ranked, const double *y, size_t count,
                            const fid_work_t *work, fid_knots_t *knots)
{
    size_t *chosen = FID_TAKE(work->scratch, size_t, fid_min_size(count, FID_MAX_KNOTS)), kept = 1;
    FID_TRY(fid_work_memory(work));
    chosen[0] = 0;
    while (kept < FID_MAX_KNOTS && ranked[chosen[kept - 1]].value < ranked[count - 1].value) {
        chosen[kept] = farthest_reach(ranked, y, chosen[kept - 1], count);
        kept++;
    }
    double *values = FID_TAKE(work->kept, double, 2 * kept);
    FID_TRY(fid_work_memory(work));
    for (size_t k = 0; k < kept; k++) {
        values[k] = ranked[chosen[k]].value;
        values[kept + k] = y[chosen[k]];
    }
    *knots = (fid_knots_t){kept, values, values + kept};
    return FID_OK;
}

double fid_knots_at(fid_knots_t knots, double x, double final_slope)
{
    size_t last = knots.count - 1, k = 0;
    if (isnan(x) || x >= knots.x[last])
        return fid_min(knots.y[last] + final_slope * (x - knots.x[last]), 1);
    if (x < knots.x[0])
        return knots.y[0] * (x / knots.x[0]);
    for (size_t range = last; range > 1; range -= range / 2)
        k += knots.x[k + range / 2] <= x ? range / 2 : 0;
    return knots.y[k] +
           (knots.y[k + 1] - knots.y[k]) * ((x - knots.x[k]) / (knots.x[k + 1] - knots.x[k]));
}
