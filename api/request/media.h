/* What the request's headers say of the body and of the reply. */
#ifndef REQUEST_MEDIA_H
#define REQUEST_MEDIA_H

#include "base/scope.h"

typedef struct {
    bool is_gzip;
    text_t charset; /* empty for UTF-8 */
} media_t;

/* The media type itself is not trusted: curl calls everything a form. */
bool media_read(const api_request_t *request, scope_t *scope, media_t *media);

typedef enum { FORMAT_JSON, FORMAT_CSV, FORMAT_TSV } format_t;

/* JSON unless a table is preferred. `accept` may be NULL. */
format_t media_choose_format(const char *accept);
const char *media_content_type(format_t format);

#endif
