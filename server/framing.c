#include "framing.h"

#include <stdbool.h>
#include <string.h>

#define TOKEN_CHARACTERS                                                                           \
    "abcdefghijklmnopqrstuvwxyz-ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789!#$%&'*+.^_`|~"

typedef struct {
    const char *length, *coding;
    size_t hosts;
    uintptr_t end; /* of the latest value */
    bool has_bad_header, has_conflict, has_gap;
} framing_headers_t;

static enum MHD_Result note_header(void *context, enum MHD_ValueKind kind, const char *name,
                                   const char *value)
{
    (void)kind;
    framing_headers_t *seen = context;
    seen->has_bad_header |= !*name || name[strspn(name, TOKEN_CHARACTERS)] || strchr(value, '\r');
    seen->has_gap |= (uintptr_t)name - seen->end > strlen("\r\n");
    seen->end = (uintptr_t)value + strlen(value);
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

/* Before 1.0 the library loses part of a header that is folded, has no name or holds a NUL. But it
 * parses in place, so a loss shows as more than a line end between the strings that it gives. */
static bool has_lost_bytes(struct MHD_Connection *http, const char *method,
                           const framing_headers_t *seen)
{
    size_t size =
        MHD_get_connection_info(http, MHD_CONNECTION_INFO_REQUEST_HEADER_SIZE)->header_size;
    return MHD_get_version()[0] == '0' &&
           (seen->has_gap || (uintptr_t)method + size - seen->end > strlen("\r\n\r\n"));
}

framing_t framing_judge(struct MHD_Connection *http, const char *method, const char *version)
{
    framing_headers_t seen = {.end = (uintptr_t)version + strlen(version)};
    MHD_get_connection_values(http, MHD_HEADER_KIND, note_header, &seen);
    if (seen.has_bad_header || seen.hosts > 1 || has_lost_bytes(http, method, &seen))
        return FRAMING_BAD_HEADER;
    bool cannot_be_chunked = seen.length || strcmp(version, MHD_HTTP_VERSION_1_0) == 0;
    return seen.has_conflict || (seen.coding && cannot_be_chunked) ? FRAMING_UNCLEAR_LENGTH
                                                                   : FRAMING_CLEAR;
}
