/* What a caller should know about a finished analysis. */
#ifndef FID_WARNINGS_H
#define FID_WARNINGS_H

#include "support/work.h"

/* Start from {.arena = ...}, which holds the list and says if memory ran out. */
typedef struct {
    fid_arena_t *arena;
    size_t count, capacity;
    fid_warning_t *items;
} fid_warnings_t;

void fid_warn(fid_warnings_t *warnings, const char *code, size_t row, const char *format, ...)
    __attribute__((format(printf, 4, 5)));

#endif
