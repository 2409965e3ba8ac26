#include "format/formats.h"

extern const struct format ndjson_format, json_format, csv_format;

/* The first that accepts a body reads it. */
static const struct format *const formats[] = {&ndjson_format, &json_format, &csv_format};

const struct format *format_of_body(text_t opening)
{
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (formats[i]->accepts(opening))
            return formats[i];
    return NULL;
}
