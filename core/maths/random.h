/* A seeded GSL generator whose state lives in an arena. */
#ifndef FID_RANDOM_H
#define FID_RANDOM_H

#include <fiducia_arena.h>

#include <gsl/gsl_rng.h>

FID_MUST_USE static inline fid_status_t fid_random_init(gsl_rng *generator, double seed,
                                                        fid_arena_t *arena)
{
    *generator = (gsl_rng){gsl_rng_mt19937, fid_arena_take(arena, 1, gsl_rng_mt19937->size)};
    if (!generator->state)
        return FID_NO_MEMORY;
    gsl_rng_set(generator, (unsigned long)seed);
    return FID_OK;
}

#endif
