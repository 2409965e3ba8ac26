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
    return role == ROLE_STATISTIC || (role < ROLE_ID && role != ROLE_COUNT_OF_ROWS);
}

keep_t naming_keep(const naming_t *naming, text_t header, keep_t otherwise)
{
    if (names(naming, ROLE_ID, header) || names(naming, ROLE_GROUP, header))
        return KEEP_LABELS;
    if (naming_wants_numbers(naming, header))
        return KEEP_NUMBERS;
    role_t role = alias_find(header).role;
    return role == ROLE_ID || role == ROLE_PARAMETER ? KEEP_LABELS : otherwise;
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
               "The request has more than %d columns. Send only those that the analysis needs, and "
               "a data frame as records: in pandas, to_json(orient=\"records\").",
               MAX_KEPT_COLUMNS);
        return NULL;
    }
    enum { USUAL_WIDTH = 4 };
    column_t *column = buffer_reserve(&sheet->columns, sheet->scope, USUAL_WIDTH * sizeof *column)
                           ? buffer_extend(&sheet->columns, sheet->scope, sizeof *column)
                           : NULL;
    if (column)
        column_init(column, labels_count(&sheet->headers) - 1, origin, keep);
    return column;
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

static bool locate_in_table(const sheet_t *sheet, const column_t *column, size_t row)
{
    problem_t *problem = &sheet->scope->problem;
    problem->line = row == FID_NOWHERE ? sheet->header_line : line_of(sheet, row);
    problem->column = column ? column->header + 1 : 0;
    if (row == FID_NOWHERE)
        return false;
    if (!column)
        return refusal_add(sheet->scope, " See line %zu.", problem->line);
    return refusal_add(sheet->scope, " See line %zu, column \"%.*s\".", problem->line,
                       SHOWN(sheet_header(sheet, column)));
}

static void point_into_records(const sheet_t *sheet, text_t key, size_t row)
{
    if (!sheet->is_bare_array)
        refusal_at_key(sheet->scope, text_of("rows"));
    if (row == FID_NOWHERE)
        return;
    refusal_at_index(sheet->scope, row);
    refusal_at_key(sheet->scope, key);
}

static text_t frame_key(const sheet_t *sheet, size_t row)
{
    const column_t *index = sheet_column(sheet, 0);
    while (index->origin != FROM_INDEX)
        index++;
    return labels_get(&index->labels, row).text;
}

bool sheet_locate(const sheet_t *sheet, const column_t *column, size_t row)
{
    if (sheet->header_line)
        return locate_in_table(sheet, column, row);
    if (!column || column->origin == FROM_INDEX)
        return row != FID_NOWHERE && refusal_add(sheet->scope, " See row %zu.", row + 1);
    text_t key = sheet_header(sheet, column);
    if (column->origin == FROM_RECORDS)
        point_into_records(sheet, key, row);
    else
        refusal_at_key(sheet->scope, key);
    if (row == FID_NOWHERE || column->origin == FROM_CONSTANT)
        return false;
    if (column->origin == FROM_ARRAY)
        refusal_at_index(sheet->scope, row);
    if (column->origin == FROM_FRAME)
        refusal_at_key(sheet->scope, frame_key(sheet, row));
    return refusal_add(sheet->scope, " See row %zu of \"%.*s\".", row + 1, SHOWN(key));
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
