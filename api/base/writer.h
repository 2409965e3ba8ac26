/* Text into memory that is known to be large enough. A writer with no memory only adds up a length
 * that the text cannot exceed, so the code that writes a reply also sizes it. */
#ifndef BASE_WRITER_H
#define BASE_WRITER_H

#include "base/text.h"
#include "number.h"

#include <math.h>

typedef struct {
    char *bytes;
    size_t length;
    bool ascii; /* JSON strings escape all else, as a response header needs */
} writer_t;

static inline void put_text(writer_t *out, text_t text)
{
    if (out->bytes)
        memcpy(out->bytes + out->length, text.bytes, text.length);
    out->length += text.length;
}

static inline void put(writer_t *out, const char *string)
{
    put_text(out, text_of(string));
}

static inline void put_char(writer_t *out, char c)
{
    put_text(out, (text_t){&c, 1});
}

/* null unless it is finite. */
static inline void put_number(writer_t *out, double value)
{
    if (!out->bytes)
        out->length += NUMBER_SIZE;
    else if (isfinite(value))
        out->length = (size_t)(number_write(value, out->bytes + out->length) - out->bytes);
    else
        put(out, "null");
}

/* A JSON string. Bytes that are not UTF-8 become U+FFFD. */
void put_string(writer_t *out, text_t text);
void put_numbers(writer_t *out, fid_list_t numbers);

/* "key": after `lead`, which is the object's opening brace or a comma. */
void put_key(writer_t *out, char lead, const char *key);
void put_number_member(writer_t *out, char lead, const char *key, double value);
void put_string_member(writer_t *out, char lead, const char *key, const char *value);
void put_numbers_member(writer_t *out, char lead, const char *key, fid_list_t numbers);

/* Whether a byte stands for itself in a JSON string, and is printable ASCII. */
static inline bool is_plain(char c)
{
    return (unsigned char)(c - ' ') < 0x7F - ' ' && c != '"' && c != '\\';
}

#endif
