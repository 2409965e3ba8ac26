/* What a cell of text says, as a number. */
#ifndef SHEET_CELL_H
#define SHEET_CELL_H

#include "base/text.h"

typedef enum {
    CELL_WORD,
    CELL_MISSING,
    CELL_NUMBER,
    CELL_DOUBTFUL_POINT, /* 1.234: read with a decimal point, but it may mark thousands */
    CELL_COMMA,          /* 0,5 */
    CELL_GROUPED,        /* 1,234.5 or 1,234,567 */
    CELL_TRUTH,          /* yes or no, as 1 or 0 */
    /* A column has to remember where it has those from here on. */
    CELL_DOUBTFUL_COMMA, /* 1,234: as CELL_DOUBTFUL_POINT */
    CELL_BOUND,          /* <0.001 or >0.99 */
    CELL_TINY,           /* 1e-434 */
    CELL_LIMITS,         /* 1.05-1.37, whose value is NaN */
    CELL_WITH_LIMITS,    /* 1.20 (1.05-1.37) */
    CELL_KINDS
} cell_kind_t;

typedef struct {
    double value;   /* NaN for a word and for a missing value */
    double more[2]; /* the limits; or of a tiny number, minus its log to base 10 */
    char unit;      /* 0, % or a code for a currency */
} cell_t;

cell_kind_t cell_parse(text_t text, cell_t *cell);

/* For telling numbers from names, so that "yes" and "1-200" are words. */
cell_kind_t cell_read(text_t text, double *value);

#endif
