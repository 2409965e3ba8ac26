/* The rows of a JSON reply, as records or as columns. They are its last member, and end it. */
#ifndef FORMAT_JSON_WRITER_H
#define FORMAT_JSON_WRITER_H

#include "format/results.h"

void write_json_records(const results_t *results, size_t first, size_t count, writer_t *out);
void write_json_column(const results_t *results, size_t member, size_t first, size_t count,
                       writer_t *out);

#endif
