/* Media types, as the headers Content-Type and Accept give them (RFC 9110). */
#ifndef BASE_MEDIA_H
#define BASE_MEDIA_H

#include "base/text.h"

/* The value of `name` in "type; a=b; c=d", without quotes; empty if it is absent. */
text_t media_parameter(text_t parameters, const char *name);

/* How much `accept` wants a type, and 0 if not at all: the quality of the range that names it most
 * closely. Of equal qualities the closer range counts for more, and then the earlier. */
double media_preference(const char *accept, const char *type);

#endif
