#include "base/writer.h"

static void put_code_unit(writer_t *out, uint32_t unit)
{
    put(out, "\\u");
    for (int shift = 12; shift >= 0; shift -= 4)
        put_char(out, "0123456789abcdef"[unit >> shift & 0xF]);
}

/* Writes the character that opens `text`, and returns how many bytes it had. */
static size_t put_unusual(writer_t *out, text_t text)
{
    uint32_t code;
    size_t length = text_character(text, &code);
    if (!length) {
        put_code_unit(out, 0xFFFD);
        return 1;
    }
    if (code == '"' || code == '\\') {
        put_char(out, '\\');
        put_char(out, text.bytes[0]);
    } else if (length > 1 && !out->ascii) {
        put_text(out, (text_t){text.bytes, length});
    } else if (code > 0xFFFF) {
        put_code_unit(out, 0xD800 + ((code - 0x10000) >> 10));
        put_code_unit(out, 0xDC00 + (code & 0x3FF));
    } else {
        put_code_unit(out, code);
    }
    return length;
}

void put_string(writer_t *out, text_t text)
{
    put_char(out, '"');
    while (text.length) {
        size_t run = 0;
        while (run < text.length && is_plain(text.bytes[run]))
            run++;
        put_text(out, (text_t){text.bytes, run});
        text = text_after(text, run);
        if (text.length)
            text = text_after(text, put_unusual(out, text));
    }
    put_char(out, '"');
}

void put_numbers(writer_t *out, fid_list_t numbers)
{
    put_char(out, '[');
    for (size_t i = 0; i < numbers.count; i++) {
        if (i)
            put_char(out, ',');
        put_number(out, numbers.values[i]);
    }
    put_char(out, ']');
}

void put_key(writer_t *out, char lead, const char *key)
{
    put_char(out, lead);
    put_char(out, '"');
    put(out, key);
    put(out, "\":");
}

void put_number_member(writer_t *out, char lead, const char *key, double value)
{
    put_key(out, lead, key);
    put_number(out, value);
}

void put_string_member(writer_t *out, char lead, const char *key, const char *value)
{
    put_key(out, lead, key);
    put_string(out, text_of(value));
}

void put_numbers_member(writer_t *out, char lead, const char *key, fid_list_t numbers)
{
    put_key(out, lead, key);
    put_numbers(out, numbers);
}
