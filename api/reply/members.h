/* What a reply's rows hold, and in which order. */
#ifndef REPLY_MEMBERS_H
#define REPLY_MEMBERS_H

#include "reply/section.h"

/* Sets reply->results: the id, the group, the kept columns, the fields as they were asked for, and
 * `skipped`. */
bool members_choose(reply_t *reply, scope_t *scope);

/* The table of /v1/fit, which has the mixture's components for rows. Its items are groups. */
section_writer_t members_write_components;

#endif
