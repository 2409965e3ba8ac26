/* The columns of a request, whatever form they came in, and where in the body each cell was. */
#ifndef SHEET_SHEET_H
#define SHEET_SHEET_H

#include "sheet/aliases.h"
#include "sheet/column.h"

/* The `*_column` options. A role's bytes are NULL if it is not named, and empty to leave it out. */
typedef struct {
    text_t header[ROLES];
} naming_t;

typedef struct {
    size_t row, line;
} line_mark_t;

typedef struct {
    scope_t *scope;
    const naming_t *naming;
    size_t max_rows;
    labels_t headers;
    buffer_t columns; /* column_t; a table has them only for headers that may have a role */
    size_t rows;      /* records, or rows of a table */
    bool is_bare_array;
    size_t header_line;         /* 0 unless it is a table */
    bool expects_decimal_comma; /* as a table with semicolons does */
    buffer_t line_marks;        /* line_mark_t, for each row that is not one line below the last */
} sheet_t;

void sheet_free(sheet_t *sheet);

static inline size_t sheet_width(const sheet_t *sheet)
{
    return sheet->columns.length / sizeof(column_t);
}

/* Adding a column moves the others. */
static inline column_t *sheet_column(const sheet_t *sheet, size_t index)
{
    return (column_t *)sheet->columns.data + index;
}

static inline text_t sheet_header(const sheet_t *sheet, const column_t *column)
{
    return labels_get(&sheet->headers, column->header).text;
}

/* Whether an option, or the header itself, gives a column a role of numbers. */
bool naming_wants_numbers(const naming_t *naming, text_t header);

/* How to keep a column, given the options so far: `otherwise` if it seems to have no role. */
keep_t naming_keep(const naming_t *naming, text_t header, keep_t otherwise);

bool sheet_add_header(sheet_t *sheet, text_t header);

/* A column for the header that was added last. */
column_t *sheet_add_column(sheet_t *sheet, origin_t origin, keep_t keep);

bool sheet_allows_rows(sheet_t *sheet, size_t rows);
bool sheet_mark_line(sheet_t *sheet, size_t row, size_t line);

/* Each adds to the refusal that was just made, and returns false. `row` may be FID_NOWHERE, and so
 * may `column` be NULL. */
bool sheet_locate(const sheet_t *sheet, const column_t *column, size_t row);
bool sheet_list_headers(const sheet_t *sheet);

#endif
