/* Errors, as RFC 9457 documents. */
#ifndef REPLY_PROBLEM_H
#define REPLY_PROBLEM_H

#include "base/writer.h"
#include "sheet/labels.h"

/* The caller closes the object. `headers` may be NULL. */
void problem_open(const problem_t *problem, const labels_t *headers, writer_t *out);

/* The headers that a request had, as a later member of an object. */
void put_headers_member(writer_t *out, const labels_t *headers);

#endif
