/* The formats, and the choice among them. */
#ifndef FORMAT_FORMATS_H
#define FORMAT_FORMATS_H

#include "format/format.h"

/* The format of a body that opens so, or NULL if it is not text that any reads. Its media type is
 * not trusted: curl calls everything a form. */
const format_t *format_of_body(text_t opening);

/* JSON unless another is preferred. `accept` may be NULL. */
const format_t *format_of_reply(const char *accept);

#endif
