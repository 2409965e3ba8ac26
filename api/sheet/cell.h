/* What a cell of text says, as a number. */
#ifndef SHEET_CELL_H
#define SHEET_CELL_H

#include "base/text.h"

typedef enum {
    CELL_WORD,
    CELL_MISSING,
    CELL_NUMBER,
    CELL_COMMA_NUMBER,   /* 0,5 */
    CELL_DOUBTFUL_NUMBER /* 1,234: read with a decimal comma, but it may mean thousands */
} cell_kind_t;

/* `value` is NaN for a word and for a missing value. */
cell_kind_t cell_read(text_t cell, double *value);

#endif
