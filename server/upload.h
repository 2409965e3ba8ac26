/* Gathers a body into pieces: one fills from the socket while a worker reads the other. */
#ifndef UPLOAD_H
#define UPLOAD_H

#include <api.h>

enum { UPLOAD_PIECE_SIZE = 1 << 20 };

typedef struct {
    char *bytes;
    size_t length, capacity;
} piece_t;

typedef struct {
    const fid_host_t *host;
    size_t declared_length; /* 0 if unknown */
    piece_t filling, handed;
} upload_t;

/* Adds what fits to a piece that is not full, and returns how much: 0 if there is no memory. */
size_t upload_add(upload_t *upload, api_text_t data);

bool upload_is_full(const upload_t *upload);

/* Sets the filling piece aside, and starts again in the one that was set aside before. */
void upload_hand_over(upload_t *upload);
api_text_t upload_handed(const upload_t *upload);

void upload_free(upload_t *upload);

#endif
