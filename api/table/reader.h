/* A delimited table, read into a sheet as it arrives. */
#ifndef TABLE_READER_H
#define TABLE_READER_H

#include "sheet/parts.h"
#include "table/header.h"

typedef struct {
    sheet_t *sheet;
    splitter_t splitter;
    header_t header;
    size_t fewest_cells, most_cells; /* of a row; empty cells at its end may come or go */
    size_t line;                     /* where the unread text starts */
    parts_t parts;
} table_reader_t;

void table_reader_init(table_reader_t *reader, sheet_t *sheet);
void table_reader_free(table_reader_t *reader);

/* Takes what it can off `text`. The rest must come again, with more after it. */
bool table_read(table_reader_t *reader, text_t *text, bool last);

#endif
