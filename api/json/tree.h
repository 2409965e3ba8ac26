/* Whole JSON values as Jansson's trees, in an arena, and syntax errors in Jansson's words. */
#ifndef JSON_TREE_H
#define JSON_TREE_H

#include "json/tokens.h"

#include <jansson.h>

/* Sends Jansson's allocations to the arena that is parsing on the same thread, if there is one.
 * Before threads start. */
void tree_adopt_jansson(void);

/* The tree lives as long as the arena's blocks, and needs no json_decref. */
step_t scan_tree(scanner_t *scanner, fid_arena_t *arena, const json_t **tree);

/* For text that cannot follow `context`, a short JSON prefix that leads to the same state. */
step_t scan_refuse(scanner_t *scanner, const char *context);

static inline text_t json_text(const json_t *string)
{
    return (text_t){json_string_value(string), json_string_length(string)};
}

#endif
