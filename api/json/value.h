/* The core's trees of values, to and from JSON: its findings, and stored fits. */
#ifndef JSON_VALUE_H
#define JSON_VALUE_H

#include "base/writer.h"
#include "json/tokens.h"

void value_write(const fid_value_t *value, writer_t *out);

/* An object's members, each after a comma. */
void value_write_members(const fid_value_t *object, writer_t *out);

/* Any value, as a tree in the arena. The core judges whether it is a fit. */
step_t value_scan(scanner_t *scanner, fid_arena_t *arena, const fid_value_t **value);

#endif
