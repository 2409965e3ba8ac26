/* What every step is handed: memory, the host's clock and threads, and a place for an error. */
#ifndef FID_WORK_H
#define FID_WORK_H

#include <fiducia_arena.h>

typedef struct {
    const fid_host_t *host;
    fid_arena_t *scratch; /* freed when the table or group is done */
    fid_arena_t *kept;    /* freed with the analysis */
    fid_error_t *error;
} fid_work_t;

/* Memory lives in arenas, so a step that fails has nothing to undo. */
#define FID_TRY(step)                                                                              \
    do {                                                                                           \
        fid_status_t tried = (step);                                                               \
        if (tried != FID_OK)                                                                       \
            return tried;                                                                          \
    } while (0)

void fid_error_set(fid_error_t *error, const char *subject, size_t row, const char *format, ...)
    __attribute__((format(printf, 4, 5)));

/* Words the error and yields `status`. */
#define FID_FAIL_AT(error, status, subject, row, ...)                                              \
    (fid_error_set(error, subject, row, __VA_ARGS__), status)
#define FID_FAIL(error, status, subject, ...)                                                      \
    FID_FAIL_AT(error, status, subject, FID_NOWHERE, __VA_ARGS__)

#define FID_COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* A combination that has no meaning. Each is refused by name, so no option is silently ignored. */
typedef struct {
    bool occurs;
    const char *option, *other, *reason;
} fid_conflict_t;

FID_MUST_USE fid_status_t fid_refuse_conflicts(const fid_conflict_t *conflicts, size_t count,
                                               fid_error_t *error);

static inline fid_status_t fid_work_memory(const fid_work_t *work)
{
    return work->scratch->failed || work->kept->failed ? FID_NO_MEMORY : FID_OK;
}

static inline fid_status_t fid_work_time(const fid_work_t *work)
{
    return fid_host_cancelled(work->host) ? FID_CANCELLED : FID_OK;
}

/* Row loops work on blocks of at most this many, which fit the stack and the first-level cache. */
enum { FID_BLOCK = 256 };

typedef void fid_block_step_t(const void *context, size_t first, size_t count);

/* Covers `rows` with blocks, on all of the host's threads. */
FID_MUST_USE fid_status_t fid_work_blocks(const fid_work_t *work, size_t rows,
                                          fid_block_step_t *step, const void *context);

static inline size_t fid_min_size(size_t a, size_t b)
{
    return a < b ? a : b;
}

#endif
