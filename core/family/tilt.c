#include "family/tilt.h"

#include "maths/vector.h"

/* Enough values at once to hide the latency of Horner's rule, and few enough for the registers. */
enum { MANY_LANES = 32, FEW_LANES = 4 };

static inline void horner(const double *series, size_t terms, double *values, size_t count,
                          size_t lanes)
{
    double x[MANY_LANES], sum[MANY_LANES];
    for (size_t i = 0; i < lanes; i++) {
        x[i] = values[i < count ? i : 0];
        sum[i] = 0;
    }
    for (size_t n = terms; n-- > 0;) {
#pragma GCC unroll 32
        for (size_t i = 0; i < lanes; i++)
            sum[i] = sum[i] * x[i] + series[n];
    }
    for (size_t i = 0; i < lanes && i < count; i++)
        values[i] = sum[i];
}

FID_VECTORISED void fid_tilt_log_series(const fid_tilt_t *tilt, size_t terms, double *values,
                                        size_t count)
{
    for (size_t first = 0; first < count; first += MANY_LANES) {
        if (count - first > FEW_LANES)
            horner(tilt->series, terms, values + first, count - first, MANY_LANES);
        else
            horner(tilt->series, terms, values + first, count - first, FEW_LANES);
    }
    fid_log_each(values, count);
}

/* For rows of one df, few enough that all their values of a fit a block. */
static void tilt_rows(const fid_tilted_t *family, fid_tilt_t *tilt, fid_list_t locations,
                      const double *position, size_t count, double *out, size_t stride)
{
    double values[FID_TILT_PIECES][FID_BLOCK], *places[FID_TILT_PIECES][FID_BLOCK];
    size_t sizes[FID_TILT_PIECES] = {0};
    for (size_t i = 0; i < count; i++) {
        double slope = 0, log_null = family->log_null(tilt, position[i], &slope);
        for (size_t j = 0; j < locations.count; j++) {
            double location = locations.values[j], a = location * slope;
            size_t piece = 0;
            for (size_t next = 1; next < FID_TILT_PIECES; next++)
                piece += a >= tilt->starts[next];
            out[j * stride + i] = log_null - location * location / 2;
            values[piece][sizes[piece]] = a;
            places[piece][sizes[piece]] = &out[j * stride + i];
            sizes[piece] += a != 0;
        }
    }
    for (size_t piece = 0; piece < FID_TILT_PIECES; piece++) {
        if (sizes[piece] > 0)
            family->pieces[piece](tilt, values[piece], sizes[piece]);
        for (size_t k = 0; k < sizes[piece]; k++)
            *places[piece][k] += values[piece][k];
    }
}

void fid_tilted_log_densities(const fid_tilted_t *family, fid_list_t locations,
                              const double *position, const double *df, size_t count, double *out,
                              size_t stride)
{
    fid_tilt_t tilt;
    size_t most = FID_BLOCK / locations.count;
    for (size_t first = 0, end = 0; first < count; first = end) {
        if (first == 0 || df[first] != tilt.df) {
            tilt.df = df[first];
            tilt.terms = 0;
            family->prepare(&tilt);
        }
        for (end = first + 1; end < count && end - first < most && df[end] == tilt.df;)
            end++;
        tilt_rows(family, &tilt, locations, position + first, end - first, out + first, stride);
    }
}
