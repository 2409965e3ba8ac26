#include "request/media.h"

#include "number.h"

static const struct {
    const char *type, *content_type;
} formats[] = {
    [FORMAT_JSON] = {"application/json", "application/json"},
    [FORMAT_CSV] = {"text/csv", "text/csv; charset=utf-8"},
    [FORMAT_TSV] = {"text/tab-separated-values", "text/tab-separated-values; charset=utf-8"}};

/* The value of `name` among "a=b; c=d", without quotes; empty if it is absent. */
static text_t find_parameter(text_t parameters, const char *name)
{
    while (parameters.bytes) {
        text_t value = text_take(&parameters, ';');
        if (!text_is_any_case(text_take(&value, '='), name) || !value.bytes)
            continue;
        value = text_trim(value);
        return value.length > 1 && value.bytes[0] == '"'
                   ? (text_t){value.bytes + 1, value.length - 2}
                   : value;
    }
    return text_of("");
}

bool media_read(const api_request_t *request, scope_t *scope, media_t *media)
{
    text_t parameters = text_of(request->content_type ? request->content_type : "");
    if (text_is_any_case(text_take(&parameters, ';'), "multipart/form-data"))
        return refuse(scope, 415, "unsupported_media_type",
                      "Send the file itself as the body, not in a form: with curl, --data-binary "
                      "@FILE in place of -F.");
    media->charset = find_parameter(parameters, "charset");
    if (text_is_any_case(media->charset, "utf-8") || text_is_any_case(media->charset, "utf8"))
        media->charset.length = 0;
    text_t coding = text_trim(text_of(request->content_encoding ? request->content_encoding : ""));
    media->is_gzip = text_is_any_case(coding, "gzip") || text_is_any_case(coding, "x-gzip");
    return media->is_gzip || !coding.length || text_is_any_case(coding, "identity") ||
           refuse(scope, 415, "unsupported_media_type",
                  "The Content-Encoding \"%.*s\" is not read here. Use gzip, or none.",
                  SHOWN(coding));
}

format_t media_choose_format(const char *accept)
{
    format_t best = FORMAT_JSON;
    double best_quality = 0;
    for (text_t ranges = text_of(accept ? accept : ""); ranges.bytes;) {
        text_t parameters = text_take(&ranges, ','), type = text_take(&parameters, ';');
        text_t digits = find_parameter(parameters, "q");
        double quality = 1;
        (void)number_read(digits.bytes, text_end(digits), &quality);
        for (format_t format = 0; format < COUNT_OF(formats); format++)
            if (quality > best_quality && text_is_any_case(type, formats[format].type)) {
                best = format;
                best_quality = quality;
            }
    }
    return best;
}

const char *media_content_type(format_t format)
{
    return formats[format].content_type;
}
