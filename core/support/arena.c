#include <fiducia_arena.h>

#include <string.h>

struct fid_chunk {
    fid_chunk_t *older;
};

/* Under AddressSanitizer every piece gets a chunk of its own, so that overruns are seen. */
#ifdef __SANITIZE_ADDRESS__
enum { ALIGNMENT = 16, SMALL_ALIGNMENT = 16, CHUNK_BYTES = 2 };
#else
enum { ALIGNMENT = 64, SMALL_ALIGNMENT = 16, CHUNK_BYTES = 32 * 1024 };
#endif

static char *add_chunk(fid_arena_t *arena, size_t bytes)
{
    fid_chunk_t *chunk = fid_host_allocate(arena->host, 1, bytes + ALIGNMENT);
    if (!chunk) {
        arena->failed = true;
        return NULL;
    }
    chunk->older = arena->chunks;
    arena->chunks = chunk;
    return (char *)chunk + (ALIGNMENT - (uintptr_t)chunk % ALIGNMENT);
}

void *fid_arena_take(fid_arena_t *arena, size_t count, size_t size)
{
    size_t bytes = 0;
    if (arena->failed || __builtin_mul_overflow(count, size, &bytes) || bytes > SIZE_MAX / 2) {
        arena->failed = true;
        return NULL;
    }
    size_t alignment = bytes < ALIGNMENT ? SMALL_ALIGNMENT : ALIGNMENT;
    size_t gap = -(uintptr_t)arena->next & (alignment - 1);
    if (!arena->next || gap + bytes > (size_t)(arena->end - arena->next)) {
        if (bytes >= CHUNK_BYTES / 2)
            return add_chunk(arena, bytes);
        char *start = add_chunk(arena, CHUNK_BYTES);
        if (!start)
            return NULL;
        gap = 0;
        arena->next = start;
        arena->end = start + CHUNK_BYTES;
    }
    arena->next += gap + bytes;
    return arena->next - bytes;
}

void *fid_arena_zeroed(fid_arena_t *arena, size_t count, size_t size)
{
    void *block = fid_arena_take(arena, count, size);
    return block ? memset(block, 0, count * size) : NULL;
}

void *fid_arena_copy(fid_arena_t *arena, const void *source, size_t count, size_t size)
{
    void *block = fid_arena_take(arena, count, size);
    return block && count > 0 ? memcpy(block, source, count * size) : block;
}

void fid_arena_rewind(fid_arena_t *arena, const fid_arena_t *mark)
{
    while (arena->chunks != mark->chunks) {
        fid_chunk_t *older = arena->chunks->older;
        fid_host_release(arena->host, arena->chunks);
        arena->chunks = older;
    }
    arena->next = mark->next;
    arena->end = mark->end;
}

void fid_arena_free(fid_arena_t *arena)
{
    fid_arena_rewind(arena, &(fid_arena_t){0});
}
