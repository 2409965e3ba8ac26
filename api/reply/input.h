/* The `input` of a reply: how the table was read. */
#ifndef REPLY_INPUT_H
#define REPLY_INPUT_H

#include "base/writer.h"
#include "request/dataset.h"

/* One JSON object. A table's reply has it in a header, where `out` takes only ASCII. */
void input_write(const dataset_t *dataset, const fid_input_t *input, writer_t *out);

/* Members for a problem, if a column was lacking: the roles that were found, and that one. */
void input_write_missing(const dataset_t *dataset, writer_t *out);

#endif
