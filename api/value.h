/* The core's trees of values, to and from JSON: its findings, and stored fits. */
#ifndef VALUE_H
#define VALUE_H

#include "base/arena.h"
#include "base/writer.h"

void value_write(const fid_value_t *value, writer_t *out);

/* An object's members, each after a comma. */
void value_write_members(const fid_value_t *object, writer_t *out);

/* The tree lives in the arena, and borrows from `json`. The core judges whether it is a fit. */
bool value_read(const json_t *json, arena_t *arena, const fid_value_t **value);
bool value_parse(text_t json, arena_t *arena, const fid_value_t **value);

#endif
