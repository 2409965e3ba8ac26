/* A multipart form, as `curl -F` sends it: its file is the body, and its other fields are options.
 * They may follow the file and say how to read it, so the file is held until the form has ended. */
#ifndef MULTIPART_H
#define MULTIPART_H

#include "refusal.h"
#include "upload.h"

typedef struct {
    struct MHD_PostProcessor *parser;
    upload_t *file;
    char file_type[128]; /* its Content-Type, or empty */
    bool has_file, is_in_file;
    api_parameter_t fields[MULTIPART_MAX_FIELDS];
    size_t field_count;
    char *text; /* MULTIPART_MAX_TEXT bytes, into which the fields point */
    size_t text_length;
    refusal_t refusal;
} multipart_t;

bool multipart_is_declared(const connection_t *connection);

/* Its memory comes from the upload's host. NULL if there is none. */
multipart_t *multipart_open(const connection_t *connection, upload_t *file);

/* Each returns REFUSAL_NONE while all is well. */
refusal_t multipart_add(multipart_t *form, api_text_t data);
refusal_t multipart_end(multipart_t *form);

/* `form` may be NULL. */
void multipart_free(multipart_t *form);

#endif
