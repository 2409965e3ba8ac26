#include "base/arena.h"

#include <setjmp.h>
#include <stdalign.h>
#include <stdlib.h>

enum { FIRST_CHUNK = 960, LARGEST_CHUNK = 1 << 18 };

struct arena_chunk {
    arena_chunk_t *older;
    size_t capacity;
    alignas(max_align_t) char bytes[];
};

static bool add_chunk(arena_t *arena, size_t bytes)
{
    size_t capacity = arena->newest ? 2 * arena->newest->capacity : FIRST_CHUNK;
    capacity = capacity < LARGEST_CHUNK ? capacity : LARGEST_CHUNK;
    capacity = capacity > bytes ? capacity : bytes;
    arena_chunk_t *chunk = scope_allocate(arena->scope, sizeof *chunk + capacity, 1);
    if (!chunk)
        return false;
    chunk->older = arena->newest;
    chunk->capacity = capacity;
    arena->newest = chunk;
    arena->used = 0;
    return true;
}

void *arena_allocate(arena_t *arena, size_t bytes)
{
    bytes = (bytes + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
    if ((!arena->newest || bytes > arena->newest->capacity - arena->used) &&
        !add_chunk(arena, bytes))
        return NULL;
    arena->used += bytes;
    return arena->newest->bytes + arena->used - bytes;
}

static void release_chunks(scope_t *scope, arena_chunk_t *chunk)
{
    while (chunk) {
        arena_chunk_t *older = chunk->older;
        fid_host_release(scope->host, chunk);
        chunk = older;
    }
}

void arena_reset(arena_t *arena)
{
    if (!arena->newest)
        return;
    release_chunks(arena->scope, arena->newest->older);
    arena->newest->older = NULL;
    arena->used = 0;
}

void arena_free(arena_t *arena)
{
    release_chunks(arena->scope, arena->newest);
    arena->newest = NULL;
}

/* Jansson's lexer does not check that its buffer grew, and goes on to fail an assertion. So it
 * never sees a failed allocation: we jump out instead, and all that it held goes with the arena. */
typedef struct {
    arena_t *arena;
    jmp_buf no_memory;
} parse_t;

static _Thread_local parse_t *current_parse;

static void *jansson_allocate(size_t bytes)
{
    if (!current_parse)
        return malloc(bytes);
    void *block = arena_allocate(current_parse->arena, bytes);
    if (!block)
        longjmp(current_parse->no_memory, 1);
    return block;
}

static void jansson_release(void *block)
{
    if (!current_parse)
        free(block);
}

void arena_adopt_jansson(void)
{
    json_set_alloc_funcs(jansson_allocate, jansson_release);
    json_object_seed(0);
}

const json_t *arena_make(arena_t *arena, const json_t *(*make)(void *), void *argument)
{
    parse_t parse;
    parse.arena = arena;
    if (setjmp(parse.no_memory)) {
        current_parse = NULL;
        return NULL;
    }
    current_parse = &parse;
    const json_t *value = make(argument);
    current_parse = NULL;
    return value;
}

typedef struct {
    text_t text;
    json_error_t *error;
} load_t;

static const json_t *load(void *argument)
{
    const load_t *job = argument;
    return json_loadb(job->text.bytes, job->text.length,
                      JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL | JSON_REJECT_DUPLICATES,
                      job->error);
}

const json_t *arena_parse(arena_t *arena, text_t text, json_error_t *error)
{
    return arena_make(arena, load, &(load_t){text, error});
}
