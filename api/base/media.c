#include "base/media.h"

#include "number.h"

#include <strings.h>

text_t media_parameter(text_t parameters, const char *name)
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

double media_preference(const char *accept, const char *type)
{
    const double quality_step = 1e-3;
    double best = 0;
    int closest = 0, place = 1;
    for (text_t ranges = text_of(accept); ranges.bytes; place++) {
        text_t parameters = text_take(&ranges, ',');
        int match = closeness(text_take(&parameters, ';'), type);
        if (match <= closest)
            continue;
        text_t digits = media_parameter(parameters, "q");
        double quality = 1;
        (void)number_read(digits.bytes, text_end(digits), &quality);
        closest = match;
        best = quality > 0 ? quality + quality_step * (match + 1.0 / place) / 5 : 0;
    }
    return best;
}
