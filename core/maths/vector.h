/* Elementary functions over arrays, in place. A value's result does not depend on its place in the
 * array, which is what gives equal rows equal answers. */
#ifndef FID_VECTOR_H
#define FID_VECTOR_H

#include <stddef.h>

/* Compiles a function for each instruction set and picks one when the program loads. The picking
 * runs before ThreadSanitizer is ready, so that build does without; so does one that counts
 * branches, since only one copy ever runs. */
#if defined(__x86_64__) && !defined(__clang__) && !defined(__SANITIZE_THREAD__) &&                 \
    !defined(FID_ONE_TARGET)
#define FID_VECTORISED __attribute__((flatten, target_clones("avx512f", "avx2", "default")))
#else
#define FID_VECTORISED
#endif

enum { FID_LANES = 8 };

static inline size_t fid_padded(size_t count)
{
    return (count + FID_LANES - 1) / FID_LANES * FID_LANES;
}

void fid_exp_each(double *values, size_t count);
void fid_expm1_each(double *values, size_t count);
void fid_log_each(double *values, size_t count);
void fid_log1p_each(double *values, size_t count);
void fid_erfc_each(double *values, size_t count);

/* Logits to probabilities; those below 1e-304 become 0. */
void fid_logistic_each(double *values, size_t count);

/* Replaces each value by log(e^value + e^other), and spoils `others`. */
void fid_log_add_each(double *values, double *others, size_t count);

static inline double fid_dot(const double *a, const double *b, size_t count)
{
    double sum = 0;
#pragma omp simd reduction(+ : sum)
    for (size_t i = 0; i < count; i++)
        sum += a[i] * b[i];
    return sum;
}

/* The same for a count that is a multiple of FID_LANES, with less to set up and finish. */
static inline double fid_dot_padded(const double *a, const double *b, size_t count)
{
    typedef double half_t
        __attribute__((vector_size(FID_LANES / 2 * sizeof(double)), aligned(sizeof(double))));
    const half_t *left = (const half_t *)a, *right = (const half_t *)b;
    half_t low = {0}, high = {0};
    for (size_t i = 0; i < count / FID_LANES * 2; i += 2) {
        low += left[i] * right[i];
        high += left[i + 1] * right[i + 1];
    }
    low += high;
    return (low[0] + low[2]) + (low[1] + low[3]);
}

/* sum += factor * values */
static inline void fid_add_scaled(double *restrict sum, double factor,
                                  const double *restrict values, size_t count)
{
#pragma omp simd
    for (size_t i = 0; i < count; i++)
        sum[i] += factor * values[i];
}

static inline void fid_fill(double *values, size_t count, double value)
{
    for (size_t i = 0; i < count; i++)
        values[i] = value;
}

#endif
