/* Gathers a body into pieces: some fill from the socket while a worker reads those handed over. */
#ifndef UPLOAD_H
#define UPLOAD_H

#include <api.h>

enum { UPLOAD_PIECE_SIZE = 1 << 20 };

typedef struct upload_piece upload_piece_t;

typedef struct {
    const fid_host_t *host;
    size_t declared_length;    /* 0 if unknown */
    size_t received, gathered; /* bytes in all, and since the last hand-over */
    bool is_gzip;              /* by its first bytes */
    upload_piece_t *first, *last, *handed;
} upload_t;

/* Adds what fits in one piece, and returns how much: 0 if there is no memory. */
size_t upload_add(upload_t *upload, api_text_t data);

/* Whether enough has gathered to be worth a worker's while. */
bool upload_is_full(const upload_t *upload);

/* Sets the gathered pieces aside, once those set aside before have been fed. */
void upload_hand_over(upload_t *upload);

/* On any thread: api_call_feed for the pieces handed over, which it frees as it goes. */
bool upload_feed(upload_t *upload, api_call_t *call, bool last);

void upload_free(upload_t *upload);

#endif
