/* One column as it was sent, before it has a role.
 *
 * A cell that does not suit the column is not yet an error, for the column may go unused. It is
 * kept as missing, and the first one is remembered as the column's flaw. */
#ifndef SHEET_COLUMN_H
#define SHEET_COLUMN_H

#include "sheet/cell.h"
#include "sheet/labels.h"

typedef enum {
    KEEP_NOTHING,
    KEEP_NUMBERS,
    KEEP_LABELS,
    KEEP_EITHER /* numbers, which are smaller, until a cell needs a label */
} keep_t;

typedef enum {
    FROM_ARRAY,    /* "z": [1, 2] */
    FROM_CONSTANT, /* "df": 10 */
    FROM_FRAME,    /* "z": {"a": 1, "b": 2}, as pandas writes it */
    FROM_INDEX,    /* the "a" and "b" of a frame */
    FROM_RECORDS,  /* [{"z": 1}, {"z": 2}] */
    FROM_TABLE
} origin_t;

typedef enum {
    VALUE_NULL,
    VALUE_NUMBER,
    VALUE_STRING,
    VALUE_BOOLEAN,
    VALUE_VECTOR, /* or a square matrix */
    VALUE_NESTED
} value_kind_t;

typedef struct {
    size_t width; /* numbers in a cell; 0 for a scalar */
    bool is_matrix;
} cell_shape_t;

typedef struct {
    value_kind_t kind;
    text_t text; /* a string's content; otherwise the value as it was sent */
    double number;
    const double *vector;
    cell_shape_t shape;
} value_t;

typedef struct {
    size_t row; /* FID_NOWHERE if there is none, and past the last if it is the whole column's */
    const char *complaint;
    char text[SHOWN_BYTES + 1];
} flaw_t;

/* A cell that says more than its value. */
typedef struct {
    size_t row;
    cell_kind_t kind;
    double more[2];
} note_t;

typedef struct {
    size_t header; /* its place among the sheet's headers */
    origin_t origin;
    keep_t keep;
    bool is_spare; /* it has no role, but may yet name the rows or sort them */
    size_t rows;
    cell_shape_t shape;
    buffer_t numbers;
    labels_t labels;
    flaw_t flaw;
    size_t first_row[CELL_KINDS]; /* with each kind of number read from text, or FID_NOWHERE */
    buffer_t notes;               /* note_t */
    char unit;                    /* as in cell_t */
    size_t unit_row, with_unit;   /* the first cell that has it, and how many do that are not 0 */
} column_t;

void column_init(column_t *column, size_t header, origin_t origin, keep_t keep);
void column_free(column_t *column, scope_t *scope);

bool column_add(column_t *column, scope_t *scope, const value_t *value);
bool column_add_text(column_t *column, scope_t *scope, text_t text);

/* Only where numbers are kept and are scalars. */
static inline bool column_add_number(column_t *column, scope_t *scope, double number)
{
    column->rows++;
    return buffer_append(&column->numbers, scope, &number, sizeof number);
}

/* Whether some cell holds a number, or would if it were kept as one. */
bool column_has_numbers(const column_t *column);

/* Only the first is remembered. `text` may be empty. */
void column_set_flaw(column_t *column, size_t row, text_t text, const char *complaint);

/* As with an option, "df": null is the same as no "df". */
bool column_is_unset(const column_t *column);

/* Adds missing cells until there are `rows`. */
bool column_pad(column_t *column, scope_t *scope, size_t rows);

/* Fills `copy` with labels as KEEP_NUMBERS, or any cells as KEEP_LABELS. The caller frees it. */
bool column_convert(const column_t *column, scope_t *scope, keep_t keep, column_t *copy);

#endif
