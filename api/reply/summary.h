/* What a JSON reply says of the whole table, and of each group. */
#ifndef REPLY_SUMMARY_H
#define REPLY_SUMMARY_H

#include "reply/section.h"

/* The last of these two also ends the reply, if it has no rows. */
section_writer_t summary_write_head, summary_write_groups;

/* The table's warnings, which repeat each of the groups' codes; with details or without. */
void summary_write_each_warning(const reply_t *reply, writer_t *out);
void summary_write_each_code(const reply_t *reply, writer_t *out);

#endif
