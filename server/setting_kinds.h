/* The kinds of value that a setting can take. */
#ifndef SETTING_KINDS_H
#define SETTING_KINDS_H

#include <stdbool.h>

enum { SETTING_TEXT_SIZE = 1024, SETTING_ORIGINS_SIZE = 8192 };

typedef struct {
    const char *placeholder; /* in --help */
    const char *expected;    /* in a complaint */
    bool (*parse)(const char *text, void *value);
} setting_kind_t;

extern const setting_kind_t KIND_ADDRESS, KIND_PORT, KIND_THREADS, KIND_COUNT, KIND_SIZE,
    KIND_TIMEOUT, KIND_DELAY, KIND_ORIGINS, KIND_TOKEN_FILE;

/* `pattern` is an extended regular expression, which ignores case. */
bool setting_matches(const char *pattern, const char *text);

#endif
