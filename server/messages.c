#include "messages.h"

#include <jansson.h>
#include <string.h>

/* A message may quote the user's file, which must not get to steer their terminal. */
static void write_plain(const char *text, FILE *out)
{
    for (const unsigned char *at = (const unsigned char *)text; at && *at; at++) {
        bool is_wide_control = at[0] == 0xC2 && at[1] >= 0x80 && at[1] < 0xA0;
        fputc(*at < ' ' || *at == 0x7F || is_wide_control ? '?' : *at, out);
        at += is_wide_control;
    }
}

/* fiducia: error: The se must be positive. (invalid_value, line 3, column 2) */
static bool write_message(const char *kind, const json_t *message, FILE *out)
{
    static const char *const places[] = {"group", "row", "line", "column", "pointer", "headers"};
    const char *detail = json_string_value(json_object_get(message, "detail"));
    bool is_whole = true;
    fprintf(out, "fiducia: %s: ", kind);
    write_plain(detail, out);
    fputs(detail ? " (" : "(", out);
    write_plain(json_string_value(json_object_get(message, "code")), out);
    for (size_t i = 0; i < sizeof places / sizeof *places; i++) {
        const json_t *place = json_object_get(message, places[i]);
        if (!place)
            continue;
        fprintf(out, ", %s ", places[i]);
        is_whole &= json_dumpf(place, out, JSON_ENCODE_ANY | JSON_ENSURE_ASCII) == 0;
    }
    fputs(")\n", out);
    if (detail && strstr(detail, "charset="))
        fputs("fiducia: On the command line, name it with --charset.\n", out);
    return is_whole;
}

bool messages_write_problem(api_text_t problem, FILE *out)
{
    json_t *message = json_loadb(problem.bytes, problem.length, JSON_ALLOW_NUL, NULL);
    bool is_whole = message && write_message("error", message, out);
    json_decref(message);
    return is_whole;
}

bool messages_write_warnings(const char *warnings, FILE *out)
{
    json_t *list = json_loads(warnings, JSON_ALLOW_NUL, NULL);
    bool is_whole = list != NULL;
    for (size_t i = 0; is_whole && i < json_array_size(list); i++)
        is_whole = write_message("warning", json_array_get(list, i), out);
    json_decref(list);
    return is_whole;
}
