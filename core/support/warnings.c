#include "support/warnings.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static bool make_room(fid_warnings_t *warnings)
{
    if (warnings->count < warnings->capacity)
        return true;
    fid_warning_t *items = FID_TAKE(warnings->arena, fid_warning_t, 2 * warnings->count + 1);
    if (!items)
        return false;
    for (size_t i = 0; i < warnings->count; i++)
        items[i] = warnings->items[i];
    warnings->items = items;
    warnings->capacity = 2 * warnings->count + 1;
    return true;
}

void fid_warn(fid_warnings_t *warnings, const char *code, size_t row, const char *format, ...)
{
    char text[2 * FID_TEXT_SIZE]; /* one detail may quote another */
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    const char *detail = FID_COPY(warnings->arena, char, text, strlen(text) + 1);
    if (detail && make_room(warnings))
        warnings->items[warnings->count++] = (fid_warning_t){code, detail, row};
}
