#include "sheet/sheet.h"

#include "base/bounds.h"

enum { HEADERS_IN_DETAIL = 24 };

void sheet_free(sheet_t *sheet)
{
    for (size_t i = 0; i < sheet_width(sheet); i++)
        column_free(sheet_column(sheet, i), sheet->scope);
    buffer_free(&sheet->columns, sheet->scope);
    buffer_free(&sheet->line_marks, sheet->scope);
    labels_free(&sheet->headers, sheet->scope);
}

static bool names(const naming_t *naming, role_t role, text_t header)
{
    return naming->header[role].length && headers_match(naming->header[role], header);
}

bool naming_wants_numbers(const naming_t *naming, text_t header)
{
    for (role_t role = 0; role < ROLE_ID; role++)
        if (names(naming, role, header))
            return true;
    role_t role = alias_find(header).role;
    return role < ROLE_ID && role != ROLE_COUNT_OF_ROWS;
}

keep_t naming_keep(const naming_t *naming, text_t header, keep_t otherwise)
{
    for (role_t role = ROLE_ID; role < ROLES; role++)
        if (names(naming, role, header))
            return KEEP_LABELS;
    if (naming_wants_numbers(naming, header))
        return KEEP_NUMBERS;
    role_t role = alias_find(header).role;
    return role >= ROLE_ID && role != ROLE_GROUP && role != ROLE_NONE ? KEEP_LABELS : otherwise;
}

bool header_list_has(const header_list_t *list, text_t header)
{
    for (size_t i = 0; i < list->count; i++)
        if (headers_match(list->items[i], header))
            return true;
    return list->whole.length && headers_match(list->whole, header);
}

bool naming_lists(const naming_t *naming, text_t header)
{
    return header_list_has(&naming->kept, header) || header_list_has(&naming->groups, header);
}

keep_t sheet_keep_for(const naming_t *naming, text_t header, keep_t otherwise)
{
    return naming_lists(naming, header) ? KEEP_LABELS : naming_keep(naming, header, otherwise);
}

bool sheet_comes_first(const sheet_t *sheet, const column_t *a, const column_t *b)
{
    if (sheet->header_line)
        return a->header < b->header;
    text_t first = sheet_header(sheet, a), second = sheet_header(sheet, b);
    int order = memcmp(first.bytes, second.bytes,
                       first.length < second.length ? first.length : second.length);
    return order ? order < 0 : first.length < second.length;
}

bool sheet_add_header(sheet_t *sheet, text_t header)
{
    if (header.length > MAX_LABEL_BYTES)
        return refuse(sheet->scope, 422, "limit_exceeded",
                      "The name that starts \"%.*s\" is longer than the limit of %d bytes.",
                      SHOWN(header), MAX_LABEL_BYTES);
    return labels_add(&sheet->headers, sheet->scope, (label_t){LABEL_STRING, header});
}

column_t *sheet_add_column(sheet_t *sheet, origin_t origin, keep_t keep)
{
    if (sheet_width(sheet) == MAX_KEPT_COLUMNS) {
        refuse(sheet->scope, 422, "limit_exceeded",
               "The request has more than the limit of %d columns. Send only those that the "
               "analysis needs, and "
               "a data frame as records: in pandas, to_json(orient=\"records\").",
               MAX_KEPT_COLUMNS);
        return NULL;
    }
    enum { USUAL_WIDTH = 4 };
    column_t *column = buffer_reserve(&sheet->columns, sheet->scope, USUAL_WIDTH * sizeof *column)
                           ? buffer_extend(&sheet->columns, sheet->scope, sizeof *column)
                           : NULL;
    if (!column)
        return NULL;
    bool is_spare = keep == KEEP_NOTHING && sheet_width(sheet) <= MOST_SPARE_COLUMNS;
    column_init(column, labels_count(&sheet->headers) - 1, origin, is_spare ? KEEP_LABELS : keep);
    column->is_spare = is_spare;
    return column;
}

void sheet_drop_column(sheet_t *sheet, column_t *column)
{
    column_free(column, sheet->scope);
    column->keep = KEEP_NOTHING;
    column->is_spare = false;
}

static bool has_many_names(const column_t *column)
{
    return column->labels.has_many && labels_are_words(&column->labels);
}

/* Only a column of few values can sort the rows, and one column of names is enough. */
static void prune(sheet_t *sheet)
{
    column_t *first = sheet_column(sheet, 0), *end = first + sheet_width(sheet), *names = NULL;
    bool has_id = false;
    for (column_t *column = first; column < end; column++) {
        if (!has_many_names(column))
            continue;
        has_id |= alias_find(sheet_header(sheet, column)).role == ROLE_ID;
        if (column->is_spare && (!names || sheet_comes_first(sheet, column, names)))
            names = column;
    }
    for (column_t *column = first; column < end; column++)
        if (column->is_spare && column->labels.has_many && (has_id || column != names))
            sheet_drop_column(sheet, column);
}

void sheet_end_row(sheet_t *sheet)
{
    enum { ROWS_BETWEEN_PRUNINGS = 2048 };
    if (++sheet->rows % ROWS_BETWEEN_PRUNINGS == 0 && sheet_width(sheet))
        prune(sheet);
}

bool sheet_allows_rows(sheet_t *sheet, size_t rows)
{
    return rows <= sheet->max_rows ||
           refuse(sheet->scope, 413, "too_many_rows",
                  "The request has more rows than this server's limit of %zu (--max-rows). Fit "
                  "counts of rounded statistics, then score the rows in parts with that `fit`.",
                  sheet->max_rows);
}

bool sheet_mark_line(sheet_t *sheet, size_t row, size_t line)
{
    const line_mark_t *marks = sheet->line_marks.data, mark = {row, line};
    size_t count = sheet->line_marks.length / sizeof mark;
    if (count && marks[count - 1].line + (row - marks[count - 1].row) == line)
        return true;
    return buffer_append(&sheet->line_marks, sheet->scope, &mark, sizeof mark);
}

static size_t line_of(const sheet_t *sheet, size_t row)
{
    const line_mark_t *marks = sheet->line_marks.data;
    size_t count = sheet->line_marks.length / sizeof *marks;
    while (count && marks[count - 1].row > row)
        count--;
    return count ? marks[count - 1].line + (row - marks[count - 1].row) : sheet->header_line;
}

bool sheet_locate_by_line(const sheet_t *sheet, const column_t *column, size_t row)
{
    problem_t *problem = &sheet->scope->problem;
    problem->line = row == FID_NOWHERE ? sheet->header_line : line_of(sheet, row);
    if (row == FID_NOWHERE)
        return false;
    if (!column)
        return refusal_add(sheet->scope, " See line %zu.", problem->line);
    return refusal_add(sheet->scope, " See line %zu, column \"%.*s\".", problem->line,
                       SHOWN(sheet_header(sheet, column)));
}

bool sheet_locate(const sheet_t *sheet, const column_t *column, size_t row)
{
    return sheet->locate(sheet, column && column->header != FID_NOWHERE ? column : NULL, row);
}

bool sheet_list_headers(const sheet_t *sheet)
{
    size_t count = labels_count(&sheet->headers);
    sheet->scope->problem.lists_headers = true;
    for (size_t i = 0; i < count && i < HEADERS_IN_DETAIL; i++)
        refusal_add(sheet->scope, "%s\"%.*s\"", i ? ", " : " The headers are ",
                    SHOWN(labels_get(&sheet->headers, i).text));
    if (count > HEADERS_IN_DETAIL)
        refusal_add(sheet->scope, " and %zu more", count - HEADERS_IN_DETAIL);
    return count && refusal_add(sheet->scope, ".");
}
