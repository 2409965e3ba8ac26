/* The kinds of value that a setting can take. */
#ifndef SETTING_KINDS_H
#define SETTING_KINDS_H

#include <stdbool.h>

typedef struct {
    const char *placeholder; /* in --help */
    const char *expected;    /* in a complaint */
    bool (*parse)(const char *text, void *value);
} setting_kind_t;

extern const setting_kind_t KIND_ADDRESS, KIND_PORT, KIND_THREADS, KIND_COUNT, KIND_SIZE,
    KIND_TIMEOUT, KIND_DELAY, KIND_ORIGINS, KIND_TOKEN_FILE;

#endif
