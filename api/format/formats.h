/* The formats, and the choice among them. */
#ifndef FORMAT_FORMATS_H
#define FORMAT_FORMATS_H

#include "format/format.h"

/* The format of a body that opens so, or NULL if it is not text that any reads. */
const struct format *format_of_body(text_t opening);

#endif
