/* What a cell of text says, as a number. */
#ifndef SHEET_CELL_H
#define SHEET_CELL_H

#include "base/text.h"

typedef enum {
    CELL_WORD,
    CELL_MISSING,
    CELL_NUMBER,
    CELL_DOUBTFUL_POINT, /* 1.234: read with a decimal point, but it may mark thousands */
    CELL_DOUBTFUL_COMMA, /* 1,234: likewise */
    CELL_COMMA,          /* 0,5 */
    CELL_KINDS
} cell_kind_t;

/* `value` is NaN for a word and for a missing value. */
cell_kind_t cell_read(text_t cell, double *value);

#endif
