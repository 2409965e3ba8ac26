#include "request/media.h"

#include "number.h"

#include <strings.h>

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
    (void)text_take(&parameters, ';');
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

/* How closely a range such as text/csv, or one with wildcards, names a type; 0 if it does not. */
static int closeness(text_t range, const char *type)
{
    text_t family = text_take(&range, '/'), subtype = text_of(type);
    if (!range.bytes)
        return 0;
    text_t own_family = text_take(&subtype, '/');
    bool is_of_family =
        family.length == own_family.length && strncasecmp(family.bytes, type, family.length) == 0;
    if (text_is(range, "*"))
        return is_of_family ? 2 : text_is(family, "*");
    return is_of_family && text_is_any_case(range, subtype.bytes) ? 3 : 0;
}

/* The quality of the closest range, as RFC 9110 has it. Of equal qualities the closer range wins,
 * and then the earlier. */
static double preference(const char *accept, const char *type)
{
    const double quality_step = 1e-3;
    double best = 0, place = 1;
    int closest = 0;
    for (text_t ranges = text_of(accept); ranges.bytes; place++) {
        text_t parameters = text_take(&ranges, ',');
        int match = closeness(text_take(&parameters, ';'), type);
        if (match <= closest)
            continue;
        text_t digits = find_parameter(parameters, "q");
        double quality = 1;
        (void)number_read(digits.bytes, text_end(digits), &quality);
        closest = match;
        best = quality > 0 ? quality + quality_step * (match + 1 / place) / 5 : 0;
    }
    return best;
}

format_t media_choose_format(const char *accept)
{
    format_t best = FORMAT_JSON;
    for (format_t format = 0; accept && format < COUNT_OF(formats); format++)
        if (preference(accept, formats[format].type) > preference(accept, formats[best].type))
            best = format;
    return best;
}

const char *media_content_type(format_t format)
{
    return formats[format].content_type;
}
