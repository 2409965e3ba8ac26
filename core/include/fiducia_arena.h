/* Memory that is taken piece by piece and given back all at once. The api shares it; it is not
 * installed. */
#ifndef FID_ARENA_H
#define FID_ARENA_H

#include <fiducia.h>

typedef struct fid_chunk fid_chunk_t;

typedef struct {
    const fid_host_t *host;
    fid_chunk_t *chunks;
    char *next, *end;
    bool failed; /* stays set, so that several requests need one check */
} fid_arena_t;

/* Uninitialised and aligned for vectors unless it is smaller than one; NULL if memory ran out. */
void *fid_arena_take(fid_arena_t *arena, size_t count, size_t size);
void *fid_arena_zeroed(fid_arena_t *arena, size_t count, size_t size);
void *fid_arena_copy(fid_arena_t *arena, const void *source, size_t count, size_t size);

/* Gives back all that was taken since `mark`, an earlier copy of the arena. */
void fid_arena_rewind(fid_arena_t *arena, const fid_arena_t *mark);
void fid_arena_free(fid_arena_t *arena);

#define FID_TAKE(arena, type, count) ((type *)fid_arena_take(arena, count, sizeof(type)))
#define FID_ZEROED(arena, type, count) ((type *)fid_arena_zeroed(arena, count, sizeof(type)))
#define FID_COPY(arena, type, source, count)                                                       \
    ((type *)fid_arena_copy(arena, source, count, sizeof(type)))

#endif
