/* Outside text: a pointer with a length, never assumed to end in NUL or to be UTF-8. */
#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include <api.h>
#include <string.h>

typedef api_text_t text_t;

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* The arguments of "%.*s", for the start of a text in a message. */
enum { SHOWN_BYTES = 60 };
#define SHOWN(text) (int)((text).length < SHOWN_BYTES ? (text).length : SHOWN_BYTES), (text).bytes

static inline text_t text_of(const char *string)
{
    return (text_t){string, strlen(string)};
}

static inline text_t text_between(const char *first, const char *end)
{
    return (text_t){first, (size_t)(end - first)};
}

static inline const char *text_end(text_t text)
{
    return text.bytes + text.length;
}

static inline text_t text_after(text_t text, size_t skipped)
{
    return (text_t){text.bytes + skipped, text.length - skipped};
}

static inline bool text_equals(text_t a, text_t b)
{
    return a.length == b.length && memcmp(a.bytes, b.bytes, a.length) == 0;
}

static inline bool text_is(text_t text, const char *string)
{
    return text_equals(text, text_of(string));
}

static inline bool text_opens_with(text_t text, const char *string)
{
    return text.length >= strlen(string) && memcmp(text.bytes, string, strlen(string)) == 0;
}

static inline bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline bool is_blank(char c)
{
    return (unsigned char)c <= ' ' && (c == ' ' || c == '\n' || c == '\t' || c == '\r');
}

static inline text_t text_trim(text_t text)
{
    while (text.length && is_blank(text.bytes[0]))
        text = text_after(text, 1);
    while (text.length && is_blank(text.bytes[text.length - 1]))
        text.length--;
    return text;
}

static inline text_t text_without_bom(text_t text)
{
    return text_after(text, text_opens_with(text, "\uFEFF") ? strlen("\uFEFF") : 0);
}

static inline uint64_t text_hash(text_t text, uint64_t seed)
{
    uint64_t hash = seed * 0x9E3779B97F4A7C15U;
    for (size_t i = 0; i < text.length; i++) {
        hash = (hash ^ (unsigned char)text.bytes[i]) * 0x9E3779B97F4A7C15U;
        hash ^= hash >> 32;
    }
    return hash;
}

bool text_is_any_case(text_t text, const char *string);

/* Takes the trimmed text before the next separator off `rest`, whose bytes end as NULL. */
text_t text_take(text_t *rest, char separator);

/* The index in a list ended by NULL, or -1. */
int text_find(text_t text, const char *const *names);

/* The length of the UTF-8 character that opens the text, or 0 if it is not valid. */
size_t text_character(text_t text, uint32_t *code_point);
bool text_is_utf8(text_t text);

/* The search for the name that a misspelling meant. Start from {.wanted = ...}. */
typedef struct {
    text_t wanted;
    const char *name;
    size_t distance;
} nearest_t;

void nearest_consider(nearest_t *nearest, const char *name);

#endif
