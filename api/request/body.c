#include "request/body.h"

#include "base/bounds.h"
#include "request/media.h"

#include <errno.h>
#include <stdio.h>

/* The most that one stage hands to the next, and the least that it makes room for. */
enum { SLICE_BYTES = 1 << 20, SMALL_SLICE_BYTES = 1 << 14 };

/* Takes what it can off the text. */
typedef bool stage_t(body_t *body, text_t *text, bool last);

static bool carry_feed(body_t *body, carry_t *carry, stage_t *stage, text_t text, bool last)
{
    buffer_t *tail = &carry->tail;
    bool is_joined = tail->length > 0;
    if (is_joined) {
        if (!buffer_append(tail, body->scope, text.bytes, text.length))
            return false;
        if (!last && tail->length < carry->retry_length)
            return true;
        text = buffer_text(tail);
    }
    if (!stage(body, &text, last))
        return false;
    if (text.length > MAX_ITEM_BYTES)
        return refuse(body->scope, 422, "limit_exceeded",
                      "A line or a value in the body is longer than the limit of %d bytes. Is a "
                      "closing quote missing?",
                      MAX_ITEM_BYTES);
    carry->retry_length = text.length < SLICE_BYTES ? 2 * text.length : text.length + SLICE_BYTES;
    if (!is_joined)
        return buffer_append(tail, body->scope, text.bytes, text.length);
    memmove(tail->data, text.bytes, text.length);
    tail->length = text.length;
    return true;
}

/* Room for what a stage makes of `input` bytes, without a large block for a small request. */
static bool reserve_output(body_t *body, buffer_t *output, size_t input)
{
    size_t wanted = 4 * input + SMALL_SLICE_BYTES;
    return buffer_reserve(output, body->scope, wanted < SLICE_BYTES ? wanted : SLICE_BYTES);
}

/* ---- UTF-8 to columns ---- */

static bool choose_reader(body_t *body, text_t *text, bool last)
{
    text_t content = text_after(*text, text_opens_with(*text, "\uFEFF") ? strlen("\uFEFF") : 0);
    text_t visible = text_trim(content);
    if (!last && visible.length < strlen("\uFEFF"))
        return true;
    if (!visible.length)
        return refuse(body->scope, 400, "empty_body",
                      "The body is empty. Send JSON, such as {\"z\": [1.5, -0.2]}, or a table.");
    *text = content;
    body->kind = visible.bytes[0] == '{' || visible.bytes[0] == '[' ? BODY_JSON : BODY_TABLE;
    if (body->kind == BODY_JSON)
        json_reader_init(&body->json, body->sheet, body->options);
    else
        table_reader_init(&body->table, body->sheet);
    return true;
}

static bool read_text(body_t *body, text_t *text, bool last)
{
    if (body->kind == BODY_UNSEEN && !choose_reader(body, text, last))
        return false;
    if (body->kind == BODY_JSON)
        return json_read(&body->json, text, last);
    return body->kind == BODY_UNSEEN || table_read(&body->table, text, last);
}

/* ---- Bytes to UTF-8 ---- */

static bool open_converter(body_t *body, text_t charset)
{
    char name[SHOWN_BYTES + 1];
    (void)snprintf(name, sizeof name, "%.*s", SHOWN(charset));
    if (!strchr(name, '/')) { /* which would pass flags to iconv */
        body->converter = iconv_open("UTF-8", name);
        body->converts = (intptr_t)body->converter != -1;
    }
    return body->converts || refuse(body->scope, 415, "unsupported_media_type",
                                    "The charset \"%s\" is not known here. Send UTF-8.", name);
}

static bool sniff(body_t *body, text_t start)
{
    body->is_sniffed = true;
    if (text_opens_with(start, "\x1F\x8B"))
        return refuse(body->scope, 415, "unsupported_media_type",
                      "The body is compressed. Send it with the header Content-Encoding: gzip.");
    if (text_opens_with(start, "PK\x03\x04") || text_opens_with(start, "\xD0\xCF\x11\xE0") ||
        text_opens_with(start, "PAR1"))
        return refuse(
            body->scope, 415, "unsupported_media_type",
            "The body is a workbook, an archive or a Parquet file. Save the table as CSV.");
    /* A byte-order mark declares the charset too, as in Excel's "Unicode text". */
    bool is_utf16 = text_opens_with(start, "\xFF\xFE") || text_opens_with(start, "\xFE\xFF");
    return body->converts || !is_utf16 || open_converter(body, text_of("UTF-16"));
}

static bool convert(body_t *body, text_t *text, bool last)
{
    if (!reserve_output(body, &body->decoded, text->length))
        return false;
    for (int reason = E2BIG; reason == E2BIG;) {
        char *in = (char *)text->bytes, *out = body->decoded.data;
        size_t room = body->decoded.capacity;
        reason = iconv(body->converter, &in, &text->length, &out, &room) == (size_t)-1 ? errno : 0;
        text->bytes = in;
        if (reason == EILSEQ || (reason == EINVAL && last))
            return refuse(body->scope, 400, "invalid_encoding",
                          "The body is not in the charset that it declares. Send UTF-8.");
        if (!carry_feed(body, &body->unread, read_text, text_between(body->decoded.data, out),
                        last && !reason))
            return false;
    }
    return true;
}

static bool decode(body_t *body, text_t *text, bool last)
{
    enum { SIGNATURE_BYTES = 4 };
    if (!body->is_sniffed && !last && text->length < SIGNATURE_BYTES)
        return true;
    if (!body->is_sniffed && !sniff(body, *text))
        return false;
    if (body->converts)
        return convert(body, text, last);
    text_t all = *text;
    *text = text_after(all, all.length);
    return carry_feed(body, &body->unread, read_text, all, last);
}

static bool take_bytes(body_t *body, text_t bytes, bool last)
{
    body->inflated += bytes.length;
    if (body->inflated > body->max_body)
        return refuse(body->scope, 413, "body_too_large",
                      "The body%s is larger than this server's limit of %zu bytes (--max-body).",
                      body->is_gzip ? ", once inflated," : "", body->max_body);
    return scope_may_go_on(body->scope) && carry_feed(body, &body->undecoded, decode, bytes, last);
}

/* ---- gzip ---- */

static void *gzip_allocate(void *scope, unsigned count, unsigned size)
{
    return scope_allocate(scope, count, size);
}

static void gzip_release(void *scope, void *block)
{
    fid_host_release(((scope_t *)scope)->host, block);
}

static bool open_gzip(body_t *body)
{
    enum { GZIP_OR_ZLIB_HEADER = 32 };
    body->gzip = (z_stream){.zalloc = gzip_allocate, .zfree = gzip_release, .opaque = body->scope};
    body->is_gzip = inflateInit2(&body->gzip, MAX_WBITS + GZIP_OR_ZLIB_HEADER) == Z_OK;
    return body->is_gzip;
}

static bool refuse_gzip(body_t *body, const char *reason)
{
    return refuse(body->scope, 400, "invalid_encoding", "The body is not valid gzip: %s.", reason);
}

/* Fills the output, or empties the input. A file may hold many members, as bgzip writes it. */
static bool inflate_some(body_t *body)
{
    z_stream *gzip = &body->gzip;
    gzip->next_out = body->gzip_output.data;
    gzip->avail_out = (unsigned)body->gzip_output.capacity;
    do {
        if (body->gzip_ended && gzip->avail_in)
            (void)inflateReset(gzip);
        int status = inflate(gzip, Z_NO_FLUSH);
        if (status != Z_OK && status != Z_STREAM_END && status != Z_BUF_ERROR)
            return refuse_gzip(body, gzip->msg ? gzip->msg : zError(status));
        body->gzip_ended = status == Z_STREAM_END;
    } while (gzip->avail_in && gzip->avail_out);
    return true;
}

static bool take_gzip(body_t *body, text_t bytes, bool last)
{
    z_stream *gzip = &body->gzip;
    if (!reserve_output(body, &body->gzip_output, bytes.length))
        return false;
    gzip->next_in = (unsigned char *)bytes.bytes;
    gzip->avail_in = (unsigned)bytes.length;
    do {
        if (!inflate_some(body) ||
            !take_bytes(body, text_between(body->gzip_output.data, (char *)gzip->next_out), false))
            return false;
    } while (!gzip->avail_out);
    if (last && !body->gzip_ended)
        return refuse_gzip(body, "it is cut short");
    return !last || take_bytes(body, text_of(""), true);
}

/* ---- The whole ---- */

bool body_open(body_t *body, const api_request_t *request, sheet_t *sheet, options_t *options)
{
    *body = (body_t){.scope = sheet->scope,
                     .sheet = sheet,
                     .options = options,
                     .content_length = request->content_length,
                     .max_body = request->max_body};
    media_t media;
    return media_read(request, body->scope, &media) && (!media.is_gzip || open_gzip(body)) &&
           (!media.charset.length || open_converter(body, media.charset));
}

/* Columns grow towards the size that the rest of the body suggests, which saves copying them. The
 * cap keeps a false Content-Length from claiming much memory. */
static double growth(const body_t *body)
{
    if (!body->content_length)
        return 2;
    double expected = 1.1 * (double)body->content_length / (double)(body->received + 1);
    return expected < 1.25 ? 1.25 : expected > 6 ? 6 : expected;
}

bool body_feed(body_t *body, text_t piece, bool last)
{
    if (!piece.length)
        piece = text_of("");
    do {
        size_t length = piece.length < (size_t)2 * SLICE_BYTES ? piece.length : SLICE_BYTES;
        text_t slice = {piece.bytes, length};
        piece = text_after(piece, length);
        body->received += length;
        body->scope->growth = growth(body);
        if (!(body->is_gzip ? take_gzip : take_bytes)(body, slice, last && !piece.length))
            return false;
    } while (piece.length);
    return true;
}

void body_free(body_t *body)
{
    if (body->kind == BODY_JSON)
        json_reader_free(&body->json);
    if (body->kind == BODY_TABLE)
        table_reader_free(&body->table);
    if (body->is_gzip)
        (void)inflateEnd(&body->gzip);
    if (body->converts)
        (void)iconv_close(body->converter);
    body->is_gzip = body->converts = false;
    buffer_free(&body->gzip_output, body->scope);
    buffer_free(&body->undecoded.tail, body->scope);
    buffer_free(&body->decoded, body->scope);
    buffer_free(&body->unread.tail, body->scope);
}
