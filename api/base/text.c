#include "base/text.h"

#include <ctype.h>
#include <strings.h>

bool text_is_any_case(text_t text, const char *string)
{
    return text.length == strlen(string) && strncasecmp(text.bytes, string, text.length) == 0;
}

text_t text_take(text_t *rest, char separator)
{
    const char *found = memchr(rest->bytes, separator, rest->length);
    text_t item = found ? text_between(rest->bytes, found) : *rest;
    *rest = found ? text_after(*rest, item.length + 1) : (text_t){NULL, 0};
    return text_trim(item);
}

int text_find(text_t text, const char *const *names)
{
    for (int i = 0; names[i]; i++)
        if (text_is(text, names[i]))
            return i;
    return -1;
}

size_t text_character(text_t text, uint32_t *code_point)
{
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)text.bytes;
    *code_point = bytes[0];
    if (bytes[0] < 0x80)
        return 1;
    size_t length = bytes[0] >= 0xF0 ? 4 : bytes[0] >= 0xE0 ? 3 : 2;
    if (bytes[0] < 0xC0 || bytes[0] > 0xF4 || length > text.length)
        return 0;
    uint32_t code = bytes[0] & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return 0;
        code = code << 6 | (bytes[i] & 0x3FU);
    }
    *code_point = code;
    bool surrogate = code >= 0xD800 && code <= 0xDFFF;
    return code < smallest[length] || code > 0x10FFFF || surrogate ? 0 : length;
}

bool text_is_utf8(text_t text)
{
    while (text.length) {
        uint32_t code_point;
        size_t length = text_character(text, &code_point);
        if (!length)
            return false;
        text = text_after(text, length);
    }
    return true;
}

static size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* Edits between two names, a swap of neighbours counting as one. Only their starts are compared. */
static size_t edit_distance(text_t a, text_t b)
{
    enum { LONGEST = 32 };
    size_t rows = smaller(a.length, LONGEST), columns = smaller(b.length, LONGEST);
    size_t cost[LONGEST + 1][LONGEST + 1];
    for (size_t i = 0; i <= rows; i++)
        for (size_t j = 0; j <= columns; j++) {
            cost[i][j] = i + j;
            if (!i || !j)
                continue;
            bool differ = tolower((unsigned char)a.bytes[i - 1]) != b.bytes[j - 1];
            cost[i][j] =
                smaller(cost[i - 1][j - 1] + differ, smaller(cost[i - 1][j], cost[i][j - 1]) + 1);
            if (i > 1 && j > 1 && a.bytes[i - 1] == b.bytes[j - 2] &&
                a.bytes[i - 2] == b.bytes[j - 1])
                cost[i][j] = smaller(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    return cost[rows][columns];
}

void nearest_consider(nearest_t *nearest, const char *name)
{
    size_t distance = edit_distance(nearest->wanted, text_of(name));
    if (!nearest->name || distance < nearest->distance) {
        nearest->name = name;
        nearest->distance = distance;
    }
}
