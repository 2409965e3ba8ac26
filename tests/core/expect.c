#include "expect.h"

#include <stdio.h>

typedef struct owned {
    fid_analysis_t *analysis;
    struct owned *next;
} owned_t;

static char case_name[256];
static fid_arena_t arena;
static fid_error_t work_error;
static owned_t *owned;

const fid_work_t test_work = {NULL, &arena, &arena, &work_error};

void about(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(case_name, sizeof case_name, format, arguments);
    va_end(arguments);
}

const char *current_case(void)
{
    return case_name;
}

bool is_near(double actual, double expected, double tolerance)
{
    if (!isfinite(actual) || !isfinite(expected))
        return actual == expected || (isnan(actual) && isnan(expected));
    return fabs(actual - expected) <= tolerance;
}

void check_near(const char *what, double actual, double expected, double tolerance,
                const char *file, int line)
{
    if (is_near(actual, expected, tolerance))
        return;
    print_error("%s: %s is %.17g, not %.17g within %g\n", case_name, what, actual, expected,
                tolerance);
    _fail(file, line);
}

void check_between(const char *what, double actual, double low, double high, const char *file,
                   int line)
{
    if (actual >= low && actual <= high)
        return;
    print_error("%s: %s is %.17g, not from %.17g to %.17g\n", case_name, what, actual, low, high);
    _fail(file, line);
}

void free_later(fid_analysis_t *analysis)
{
    owned_t entry = {analysis, owned};
    owned = COPY(owned_t, &entry, 1);
}

int tidy(void **state)
{
    for (; owned; owned = owned->next)
        fid_analysis_free(owned->analysis);
    fid_arena_free(&arena);
    case_name[0] = '\0';
    return 0;
}
