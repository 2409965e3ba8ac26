/* The columns of a request, whatever form they came in, and where in the body each cell was. */
#ifndef SHEET_SHEET_H
#define SHEET_SHEET_H

#include "sheet/aliases.h"
#include "sheet/column.h"

/* Headers that an option lists. `whole` is the list as text, in case it is one header with commas.
 */
typedef struct {
    text_t whole;
    size_t count;
    text_t *items;
} header_list_t;

/* The `*_column` options. A role's bytes are NULL if it is not named, and empty to leave it out. */
typedef struct {
    text_t header[ROLES];
    header_list_t groups; /* if there are several, ROLE_GROUP's own header is empty */
    header_list_t kept;   /* to be repeated in the reply */
} naming_t;

/* Columns that have no role are kept only among the first so many. */
enum { MOST_SPARE_COLUMNS = 64 };

typedef struct {
    size_t row, line;
} line_mark_t;

typedef struct sheet sheet_t;

/* Adds a cell's place in the body to the refusal that was just made, and returns false. `row` may
 * be FID_NOWHERE, and so may `column` be NULL. */
typedef bool locator_t(const sheet_t *sheet, const column_t *column, size_t row);

struct sheet {
    scope_t *scope;
    locator_t *locate; /* its format's */
    const naming_t *naming;
    size_t max_rows;
    labels_t headers;
    buffer_t columns; /* column_t; a table has them only for headers that may have a role */
    size_t rows;      /* records, or rows of a table */
    bool is_bare_array;
    size_t header_line;         /* 0 unless it is a table */
    bool expects_decimal_comma; /* as a table with semicolons does */
    buffer_t line_marks;        /* line_mark_t, for each row that is not one line below the last */
    text_t joined_header;       /* of the one column that is made of others */
};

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
    return column->header == FID_NOWHERE ? sheet->joined_header
                                         : labels_get(&sheet->headers, column->header).text;
}

/* Whether an option, or the header itself, gives a column a role of numbers. */
bool naming_wants_numbers(const naming_t *naming, text_t header);

/* How to keep a column, given the options so far: `otherwise` if it seems to have no role. */
keep_t naming_keep(const naming_t *naming, text_t header, keep_t otherwise);

bool header_list_has(const header_list_t *list, text_t header);

/* Whether `keep`, or a list of groups, names a column. */
bool naming_lists(const naming_t *naming, text_t header);

/* As naming_keep, but a column that is listed keeps its text whatever its role. */
keep_t sheet_keep_for(const naming_t *naming, text_t header, keep_t otherwise);

/* Settles a tie: by place in a table, and by name in JSON, where the order of keys means nothing.
 */
bool sheet_comes_first(const sheet_t *sheet, const column_t *a, const column_t *b);

bool sheet_add_header(sheet_t *sheet, text_t header);

/* A column for the header that was added last. KEEP_NOTHING asks for a spare one. */
column_t *sheet_add_column(sheet_t *sheet, origin_t origin, keep_t keep);

bool sheet_allows_rows(sheet_t *sheet, size_t rows);
bool sheet_mark_line(sheet_t *sheet, size_t row, size_t line);

/* Counts a row, and now and then lets go of the spare columns that have proved useless. */
void sheet_end_row(sheet_t *sheet);
void sheet_drop_column(sheet_t *sheet, column_t *column);

locator_t sheet_locate, sheet_locate_by_line;

/* Adds to the refusal that was just made, and returns false. */
bool sheet_list_headers(const sheet_t *sheet);

#endif
