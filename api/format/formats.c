#include "format/formats.h"

#include "base/media.h"

extern const format_t ndjson_format, json_format, csv_format, tsv_format;

/* Of those that would do, the first is taken. */
static const format_t *const formats[] = {&ndjson_format, &json_format, &csv_format, &tsv_format,
                                          NULL};

const format_t *format_of_body(text_t opening)
{
    for (size_t i = 0; formats[i]; i++)
        if (formats[i]->accepts && formats[i]->accepts(opening))
            return formats[i];
    return NULL;
}

const format_t *format_of_reply(const char *accept)
{
    const format_t *best = &json_format;
    double most = 0;
    for (size_t i = 0; accept && formats[i]; i++) {
        double preference =
            formats[i]->media_type ? media_preference(accept, formats[i]->media_type) : 0;
        if (preference > most) {
            best = formats[i];
            most = preference;
        }
    }
    return best;
}
