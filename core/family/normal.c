/* N(location, 1). The position is the statistic, z. */
#include "family/family.h"

#include "maths/scalar.h"
#include "maths/vector.h"

FID_VECTORISED static void log_densities(fid_list_t locations, const double *position,
                                         const double *df, size_t count, double *out, size_t stride)
{
    (void)df;
    for (size_t j = 0; j < locations.count; j++, out += stride) {
        double location = locations.values[j];
        for (size_t i = 0; i < count; i++)
            out[i] = -0.5 * (position[i] - location) * (position[i] - location) - FID_LOG_SQRT_2PI;
    }
}

static double same(double value, double df)
{
    (void)df;
    return value;
}

static double no_stretch(double position, double df)
{
    (void)position;
    (void)df;
    return 0;
}

const fid_family_t fid_family_normal = {
    .axis = "z",
    .folded_axis = "|z|",
    .has_sign = true,
    .log_densities = log_densities,
    .position = same,
    .statistic = same,
    .log_stretch = no_stretch,
    .z = same,
    .typical_position = same,
    .typical_location = same,
};
