/* A reply as a delimited table. What is null in JSON is an empty cell, and text stays text. */
#ifndef FORMAT_TABLE_WRITER_H
#define FORMAT_TABLE_WRITER_H

#include "format/results.h"

void write_csv_rows(const results_t *results, size_t first, size_t count, writer_t *out);
void write_tsv_rows(const results_t *results, size_t first, size_t count, writer_t *out);
void write_csv_line(const text_t *cells, size_t count, writer_t *out);
void write_tsv_line(const text_t *cells, size_t count, writer_t *out);

#endif
