#include "request/body.h"

#include "base/bounds.h"
#include "base/media.h"
#include "format/formats.h"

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
    /* A reader holds an item to the limit exactly, once it is whole and with its key. */
    if (text.length > MAX_ITEM_BYTES + SLICE_BYTES)
        return refuse_long_item(body->scope);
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

static bool open_reader(body_t *body, text_t *text, bool last)
{
    text_t content = text_without_bom(*text), opening = text_trim(content);
    opening = text_between(opening.bytes, text_end(content));
    if (!last && opening.length < OPENING_BYTES)
        return true;
    if (!opening.length)
        return refuse(body->scope, 400, "empty_body",
                      "The body is empty. Send JSON, such as {\"z\": [1.5, -0.2]}, or a table.");
    opening.length = opening.length < OPENING_BYTES ? opening.length : OPENING_BYTES;
    body->format = format_of_body(opening);
    if (!body->format)
        return refuse(body->scope, 415, "unsupported_media_type",
                      "The body is not a text table, nor JSON. It may be a workbook, a PDF, an "
                      "image, a web page, an archive other than gzip, or UTF-16 with no byte-order "
                      "mark. Save the table as CSV in UTF-8.");
    body->reader = scope_allocate(body->scope, 1, body->format->reader_size);
    if (!body->reader)
        return false;
    *text = content;
    body->sheet->locate = body->format->locate;
    body->format->open(body->reader, body->sheet, body->parser);
    return true;
}

static bool read_text(body_t *body, text_t *text, bool last)
{
    if (!body->reader && !open_reader(body, text, last))
        return false;
    return !body->reader || body->format->feed(body->reader, text, last);
}

/* ---- Bytes to UTF-8 ---- */

static bool open_converter(body_t *body, const char *charset)
{
    if (!strchr(charset, '/')) { /* which would pass flags to iconv */
        body->converter = iconv_open("UTF-8", charset);
        body->converts = (intptr_t)body->converter != -1;
    }
    return body->converts || refuse(body->scope, 415, "unsupported_media_type",
                                    "The charset \"%s\" is not known here. Send UTF-8.", charset);
}

/* A byte-order mark outranks the label, and JSON is UTF-8 whatever its label says (RFC 8259). */
static bool choose_charset(body_t *body, text_t start)
{
    body->is_sniffed = true;
    bool is_utf32 = start.length >= 4 && memcmp(start.bytes, "\xFF\xFE\0\0", 4) == 0;
    if (text_opens_with(start, "\xFF\xFE") || text_opens_with(start, "\xFE\xFF"))
        return open_converter(body, is_utf32 ? "UTF-32" : "UTF-16");
    text_t visible = text_trim(start);
    bool is_json = visible.length > 1 && visible.bytes[1] &&
                   (visible.bytes[0] == '{' || visible.bytes[0] == '[');
    return !body->charset[0] || is_json || text_opens_with(start, "\uFEFF") ||
           open_converter(body, body->charset);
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
    if (!body->is_sniffed && !last && text_trim(*text).length < SIGNATURE_BYTES)
        return true;
    if (!body->is_sniffed && !choose_charset(body, *text))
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

/* A .gz file is told by its first bytes, and needs no Content-Encoding. */
static bool unpack(body_t *body, text_t *bytes, bool last)
{
    static const char signature[] = "\x1F\x8B";
    if (!body->is_opened && !last && bytes->length < strlen(signature))
        return true;
    if (!body->is_opened && !body->is_gzip && text_opens_with(*bytes, signature) &&
        !open_gzip(body))
        return false;
    body->is_opened = true;
    text_t all = *bytes;
    *bytes = text_after(all, all.length);
    return (body->is_gzip ? take_gzip : take_bytes)(body, all, last);
}

/* ---- The whole ---- */

bool body_open(body_t *body, const api_request_t *request, sheet_t *sheet, option_parser_t *parser)
{
    *body = (body_t){.scope = sheet->scope,
                     .sheet = sheet,
                     .parser = parser,
                     .content_length = request->content_length,
                     .max_body = request->max_body};
    text_t type = text_of(request->content_type ? request->content_type : "");
    text_t charset = media_parameter(type, "charset");
    if (!text_is_any_case(charset, "utf-8") && !text_is_any_case(charset, "utf8"))
        (void)snprintf(body->charset, sizeof body->charset, "%.*s", SHOWN(charset));
    text_t coding = text_trim(text_of(request->content_encoding ? request->content_encoding : ""));
    if (text_is_any_case(coding, "gzip") || text_is_any_case(coding, "x-gzip"))
        return open_gzip(body);
    return !coding.length || text_is_any_case(coding, "identity") ||
           refuse(body->scope, 415, "unsupported_media_type",
                  "The Content-Encoding \"%.*s\" is not read here. Use gzip, or none.",
                  SHOWN(coding));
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
        if (!carry_feed(body, &body->packed, unpack, slice, last && !piece.length))
            return false;
    } while (piece.length);
    return true;
}

void body_free(body_t *body)
{
    if (body->reader)
        body->format->close(body->reader);
    fid_host_release(body->scope->host, body->reader);
    body->reader = NULL;
    if (body->is_gzip)
        (void)inflateEnd(&body->gzip);
    if (body->converts)
        (void)iconv_close(body->converter);
    body->is_gzip = body->converts = false;
    buffer_free(&body->packed.tail, body->scope);
    buffer_free(&body->gzip_output, body->scope);
    buffer_free(&body->undecoded.tail, body->scope);
    buffer_free(&body->decoded, body->scope);
    buffer_free(&body->unread.tail, body->scope);
}
