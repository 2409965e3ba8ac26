/* A body's way in: inflated, turned into UTF-8, and read in its format. Each stage keeps only the
 * tail that it could not use yet. */
#ifndef REQUEST_BODY_H
#define REQUEST_BODY_H

#include "format/format.h"

#include <iconv.h>
#include <zlib.h>

typedef struct {
    buffer_t tail;
    size_t retry_length; /* an unfinished item is tried again only once its text has doubled */
} carry_t;

typedef struct {
    scope_t *scope;
    sheet_t *sheet;
    option_parser_t *parser;
    size_t content_length, max_body;
    size_t received, inflated;

    carry_t packed;
    bool is_opened, is_gzip, gzip_ended;
    z_stream gzip;
    buffer_t gzip_output;

    char charset[SHOWN_BYTES + 1]; /* as declared; empty for UTF-8 */
    bool is_sniffed, converts;
    iconv_t converter;
    carry_t undecoded;
    buffer_t decoded;

    carry_t unread;
    const format_t *format;
    void *reader;
} body_t;

/* body_free is needed even if this fails, and may be called twice. */
bool body_open(body_t *body, const api_request_t *request, sheet_t *sheet, option_parser_t *parser);
bool body_feed(body_t *body, text_t piece, bool last);
void body_free(body_t *body);

#endif
