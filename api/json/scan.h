/* Cells and keys, one at a time. The usual ones (numbers, null, strings without escapes, vectors of
 * numbers) are read in place. Jansson reads all others, and words every syntax error. */
#ifndef JSON_SCAN_H
#define JSON_SCAN_H

#include "sheet/column.h"
#include "json/tree.h"

step_t scan_value(scanner_t *scanner, value_t *value);

/* A key and its colon, up to the start of the value. */
step_t scan_key(scanner_t *scanner, text_t *key);

/* Whether the next value is a string, null, or a list of one string. */
bool scan_sees_string(scanner_t scanner);

#endif
