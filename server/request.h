/* Describes an HTTP request in the terms of api/. */
#ifndef REQUEST_H
#define REQUEST_H

#include "multipart.h"

/* `form` is NULL unless the body was one. NULL if `host` has no memory. */
api_call_t *request_open(const connection_t *connection, const multipart_t *form,
                         const fid_host_t *host);

#endif
