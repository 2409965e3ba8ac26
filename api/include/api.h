/* Bytes in, bytes out: all that the server knows of the API.
 *
 * A call to an analysis route goes through four steps, each on whichever thread the server likes:
 *
 *     api_call_open -> api_call_feed ... -> api_call_finish -> api_call_render ...
 *
 * The body is read as it arrives and the reply is made block by block, so neither is ever whole in
 * memory. Only api_call_render may run on several threads at once. */
#ifndef API_H
#define API_H

#include <fiducia.h>

typedef struct {
    const char *bytes;
    size_t length;
} api_text_t;

/* Once, before threads start. */
void api_init(void);

/* ---- Fixed documents: the page and its files, the spec, the version ---- */

typedef struct {
    const char *path;
    const char *content_type;
    api_text_t body;
} api_document_t;

/* NULL if there is none at that path. */
const api_document_t *api_document_find(const char *path);

/* ---- Problems that the server raises itself ---- */

#define API_PROBLEM_TYPE "application/problem+json"
enum { API_PROBLEM_SIZE = 4096 };

/* Writes an RFC 9457 document and returns its length. It allocates nothing. */
size_t api_problem_write(unsigned status, const char *code, const char *detail,
                         char out[API_PROBLEM_SIZE]);

/* ---- Analyses ---- */

typedef enum { API_ROUTE_FIT, API_ROUTE_LFDR, API_ROUTE_INTERVALS, API_ROUTE_COUNT } api_route_t;

typedef struct {
    api_text_t name, value; /* percent-decoded */
} api_parameter_t;

/* Read during api_call_open only. An absent header is NULL. */
typedef struct {
    api_route_t route;
    const api_parameter_t *query;
    size_t query_count;
    const char *content_type, *content_encoding, *accept;
    size_t content_length; /* 0 if unknown; a hint for sizing columns */
    size_t max_body;       /* applies to the inflated size */
    size_t max_rows;
} api_request_t;

typedef struct {
    /* FID_NO_MEMORY or FID_CANCELLED if the host stopped the call. The server knows why, so it
     * words that answer itself, and the members below are not set. Otherwise FID_OK. */
    fid_status_t stopped;
    unsigned status;
    const char *content_type;
    const char *warnings_header; /* for Fiducia-Warnings: printable ASCII under 3 KiB, or NULL */
    const char *input_header;    /* for Fiducia-Input: likewise, under 1 KiB */
    size_t rows;                 /* analysed; 0 after an error */
    size_t blocks;               /* at least 1 */
    size_t block_capacity;       /* no block is longer */
} api_reply_t;

typedef struct api_call api_call_t;

/* All of the call's memory comes from `host`, which must outlive it. NULL if there is none. */
api_call_t *api_call_open(const api_request_t *request, const fid_host_t *host);

/* Takes the next piece of the body, cut anywhere; large pieces are quickest. `last` marks the final
 * one, which may be empty. Returns false once the call has failed: api_call_finish says why. */
bool api_call_feed(api_call_t *call, api_text_t piece, bool last);

/* After the last piece: the CPU seconds that finishing and rendering are expected to take, groups
 * and draws counted. It is itself quick, and 0 for a call that has failed. */
double api_call_cost(const api_call_t *call);

/* After the last piece or a failed one. The reply belongs to the call. */
const api_reply_t *api_call_finish(api_call_t *call);

/* Writes one block into `out`, which holds block_capacity bytes, and returns its length, which is
 * never 0. The body is the blocks in order. It cannot fail. */
size_t api_call_render(const api_call_t *call, size_t block, char *out);

void api_call_free(api_call_t *call);

#endif
