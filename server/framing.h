/* Whether every recipient would find a request's end in the same place (RFC 9112, 5 and 6). If a
 * proxy in front could find it elsewhere, the bytes in dispute might be served as a request that
 * the proxy never saw. libmicrohttpd before 1.0 checks none of this. */
#ifndef FRAMING_H
#define FRAMING_H

#include <microhttpd.h>

typedef enum { FRAMING_CLEAR, FRAMING_BAD_HEADER, FRAMING_UNCLEAR_LENGTH } framing_t;

/* `method` and `version` are the library's own strings. */
framing_t framing_judge(struct MHD_Connection *http, const char *method, const char *version);

#endif
