/* Where IN_LIBMVEC is defined, a libm function that is declared with it vectorises. */
#ifndef FID_LIBMVEC_H
#define FID_LIBMVEC_H

#include <math.h>

/* glibc announces libmvec's versions only under -ffast-math, which would break NaN. */
#if defined(__x86_64__) && !defined(__clang__) && defined(__GLIBC__) && __GLIBC_MINOR__ >= 35
#define IN_LIBMVEC __attribute__((simd("notinbranch"), const))
#endif

#endif
