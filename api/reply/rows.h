/* The rows of a reply: as records, as columns, or as a table. */
#ifndef REPLY_ROWS_H
#define REPLY_ROWS_H

#include "reply/reply.h"

enum {
    ROWS_KEY_BYTES = FID_FIELD_NAME_SIZE + 4,        /* a member's name, with its punctuation */
    ROWS_FRAME_BYTES = MOST_MEMBERS * ROWS_KEY_BYTES /* a section's opening and closing */
};

/* Sets reply->members: the id and group, the fields in the order asked for, and `skipped`. */
void rows_choose_members(reply_t *reply);

/* The most that a member's value takes, with a separator. */
size_t rows_member_bytes(const reply_t *reply, int member);

section_writer_t rows_write_records, rows_write_column, rows_write_table;

/* The table of /v1/fit, whose items are groups. */
section_writer_t rows_write_components;

void put_json_label(writer_t *out, label_t label);

#endif
