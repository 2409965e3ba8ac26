/* What stands between the commas of each place in a JSON body. An item is taken whole or not at
 * all, so reading can resume at any item. */
#ifndef FORMAT_JSON_ITEMS_H
#define FORMAT_JSON_ITEMS_H

#include "request/options.h"
#include "json/scan.h"

typedef enum {
    BEFORE_BODY,
    IN_REQUEST, /* the top-level object */
    IN_COLUMN,
    IN_FRAME, /* a column as an object, keyed by the index of a data frame */
    IN_RECORDS,
    IN_LINES, /* records with no brackets around them, and no commas between */
    IN_RECORD,
    AFTER_BODY
} json_place_t;

typedef enum { AFTER_OPENING, AFTER_ITEM, AFTER_COMMA } json_turn_t;

typedef struct {
    sheet_t *sheet;
    option_parser_t *parser;
    naming_t naming; /* without the body's own options, so that the order of keys cannot matter */
    scanner_t scanner;
    json_place_t outermost, place;
    json_turn_t turn;
    size_t column;       /* the one being read; in a record, the one that is likely next */
    size_t index_column; /* of a frame, or FID_NOWHERE */
    bool has_records;
    const char *counted;     /* up to here in the text there were */
    size_t line, line_bytes; /* so many whole lines, and bytes of the next */
    size_t bytes_seen, kept_columns;
} json_reader_t;

/* One item of the current place, and the checks at the place's end. */
step_t json_read_item(json_reader_t *reader);
bool json_close_place(json_reader_t *reader);

#endif
