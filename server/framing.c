#include "framing.h"

#include <stdbool.h>
#include <string.h>

#define TOKEN_CHARACTERS                                                                           \
    "abcdefghijklmnopqrstuvwxyz-ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789!#$%&'*+.^_`|~"

typedef struct {
    const char *length, *coding;
    size_t hosts;
    bool has_bad_header, has_conflict;
} framing_headers_t;

/* Version 0.9.75 joins a folded line to a copy of the header's name, not to its value. Only such a
 * copy lies after the value in memory. */
static bool is_well_formed(const char *name, const char *value)
{
    return *name && !name[strspn(name, TOKEN_CHARACTERS)] && !strchr(value, '\r') &&
           (uintptr_t)name < (uintptr_t)value;
}

static enum MHD_Result note_header(void *context, enum MHD_ValueKind kind, const char *name,
                                   const char *value)
{
    (void)kind;
    framing_headers_t *seen = context;
    seen->has_bad_header |= !is_well_formed(name, value);
    seen->hosts += strcasecmp(name, "Host") == 0;
    if (strcasecmp(name, "Content-Length") == 0) {
        seen->has_conflict |= seen->length && strcmp(seen->length, value) != 0;
        seen->length = value;
    } else if (strcasecmp(name, "Transfer-Encoding") == 0) {
        seen->has_conflict |= seen->coding || strcasecmp(value, "chunked") != 0;
        seen->coding = value;
    }
    return MHD_YES;
}

framing_t framing_judge(struct MHD_Connection *http, const char *version)
{
    framing_headers_t seen = {0};
    MHD_get_connection_values(http, MHD_HEADER_KIND, note_header, &seen);
    if (seen.has_bad_header || seen.hosts > 1)
        return FRAMING_BAD_HEADER;
    bool cannot_be_chunked = seen.length || strcmp(version, MHD_HTTP_VERSION_1_0) == 0;
    return seen.has_conflict || (seen.coding && cannot_be_chunked) ? FRAMING_UNCLEAR_LENGTH
                                                                   : FRAMING_CLEAR;
}
