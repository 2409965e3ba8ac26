/* A JSON body, read into a sheet and options as it arrives.
 *
 * reader.c follows the brackets and commas, items.c reads what stands between them, and scan.c
 * reads single values. An item is taken whole or not at all, so reading can resume at any item. */
#ifndef JSON_READER_H
#define JSON_READER_H

#include "request/options.h"
#include "sheet/parts.h"
#include "json/scan.h"

typedef enum {
    BEFORE_BODY,
    IN_REQUEST, /* the top-level object */
    IN_COLUMN,
    IN_FRAME, /* a column as an object, keyed by the index of a data frame */
    IN_RECORDS,
    IN_RECORD,
    AFTER_BODY
} json_place_t;

typedef enum { AFTER_OPENING, AFTER_ITEM, AFTER_COMMA } json_turn_t;

typedef struct {
    sheet_t *sheet;
    options_t *options; /* NULL in a part, which adds no option and no column */
    scanner_t scanner;
    json_place_t place;
    json_turn_t turn;
    size_t column;       /* the one being read; in a record, the one that is likely next */
    size_t index_column; /* of a frame, or FID_NOWHERE */
    bool has_records;
    size_t line, line_bytes; /* before the unread text: whole lines, and bytes of the next */
    size_t bytes_seen, kept_columns;
    parts_t parts;
} json_reader_t;

void json_reader_init(json_reader_t *reader, sheet_t *sheet, options_t *options);
void json_reader_free(json_reader_t *reader);

/* Takes what it can off `text`. The rest must come again, with more after it. */
bool json_read(json_reader_t *reader, text_t *text, bool last);

/* For reader.c: one item of the current place, and the checks at the place's end. */
step_t json_read_item(json_reader_t *reader);
bool json_close_place(json_reader_t *reader);

/* Refuses a sheet whose missing cells would take far more memory than the body's own bytes. */
bool json_may_pad(json_reader_t *reader, size_t cells);

#endif
