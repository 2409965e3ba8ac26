/* The `fit` that /v1/fit returns and the other routes take; docs/stored-fits.md has its format.
 * Reading checks its shape and sizes, and the core checks its mathematics. */
#ifndef STORED_FIT_H
#define STORED_FIT_H

#include "base/arena.h"
#include "base/writer.h"

void stored_fit_write(const fid_fit_t *fit, writer_t *out);

/* The fit lives in the arena, whose scope has the reason for a failure. */
bool stored_fit_read(const json_t *value, arena_t *arena, const fid_fit_t **fit);
bool stored_fit_parse(text_t json, arena_t *arena, const fid_fit_t **fit);

#endif
