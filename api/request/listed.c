#include "request/listed.h"

/* The exact header if there is one; otherwise one that differs only in case and punctuation. */
static const column_t *find_column(const sheet_t *sheet, text_t name)
{
    const column_t *found = NULL;
    for (size_t i = 0; i < sheet_width(sheet); i++) {
        const column_t *column = sheet_column(sheet, i);
        text_t header = sheet_header(sheet, column);
        if (text_equals(name, header))
            return column;
        if (headers_match(name, header) && (!found || sheet_comes_first(sheet, column, found)))
            found = column;
    }
    return found;
}

static bool copy_as_labels(const column_t *column, scope_t *scope, column_t *copy)
{
    if (column->keep != KEEP_LABELS)
        return column_convert(column, scope, KEEP_LABELS, copy);
    column_init(copy, column->header, column->origin, KEEP_LABELS);
    copy->flaw = column->flaw;
    for (; copy->rows < column->rows; copy->rows++)
        if (!labels_add(&copy->labels, scope, labels_get(&column->labels, copy->rows)))
            return false;
    return true;
}

static bool add_column(listed_t *listed, const sheet_t *sheet, text_t name, const char *option)
{
    const column_t *column = find_column(sheet, name);
    if (!column || column->keep == KEEP_NOTHING || !text_is_utf8(sheet_header(sheet, column))) {
        refuse(sheet->scope, 422, "missing_column", "`%s` names \"%.*s\", which is not a column.",
               option, SHOWN(name));
        sheet_list_headers(sheet);
        return sheet_locate(sheet, NULL, FID_NOWHERE);
    }
    column_t *copy = &listed->columns[listed->count++];
    if (!copy_as_labels(column, sheet->scope, copy))
        return false;
    if (copy->flaw.row == FID_NOWHERE)
        return true;
    refuse(sheet->scope, 422, "invalid_value", "In a column of `%s`, \"%s\" %s.", option,
           copy->flaw.text, copy->flaw.complaint);
    return sheet_locate(sheet, column, copy->flaw.row);
}

bool listed_open(listed_t *listed, const sheet_t *sheet, const header_list_t *list,
                 const char *option)
{
    if (!list->count)
        return true;
    listed->columns = scope_allocate(sheet->scope, list->count, sizeof *listed->columns);
    if (!listed->columns)
        return false;
    if (list->whole.length && find_column(sheet, list->whole))
        return add_column(listed, sheet, list->whole, option);
    for (size_t i = 0; i < list->count; i++)
        if (!add_column(listed, sheet, list->items[i], option))
            return false;
    return true;
}

bool listed_check_rows(const listed_t *listed, const sheet_t *sheet, size_t rows)
{
    for (size_t i = 0; i < listed->count; i++) {
        const column_t *column = &listed->columns[i];
        if (column->origin == FROM_CONSTANT || column->rows == rows)
            continue;
        refuse(sheet->scope, 422, "unequal_lengths",
               "\"%.*s\" has %zu values, but there are %zu rows. Give one for each row.",
               SHOWN(sheet_header(sheet, column)), column->rows, rows);
        return sheet_locate(sheet, column, FID_NOWHERE);
    }
    return true;
}

/* A backslash comes before each bar or backslash within a part, so no two lists join alike. */
static bool append_part(buffer_t *joined, scope_t *scope, size_t index, text_t part)
{
    char *out = buffer_extend(joined, scope, 2 * part.length + 1);
    if (!out)
        return false;
    if (index)
        *out++ = '|';
    for (size_t i = 0; i < part.length; i++) {
        if (part.bytes[i] == '|' || part.bytes[i] == '\\')
            *out++ = '\\';
        *out++ = part.bytes[i];
    }
    joined->length = (size_t)(out - (char *)joined->data);
    return true;
}

static bool join_row(const listed_t *listed, scope_t *scope, buffer_t *text, column_t *joined)
{
    size_t row = joined->rows++;
    text->length = 0;
    for (size_t i = 0; i < listed->count; i++) {
        const column_t *column = &listed->columns[i];
        label_t part = labels_get(&column->labels, column->origin == FROM_CONSTANT ? 0 : row);
        if (listed->count == 1 || !part.text.length)
            return labels_add(&joined->labels, scope, part.text.length ? part : NULL_LABEL);
        if (!append_part(text, scope, i, part.text))
            return false;
    }
    return labels_add(&joined->labels, scope, label_of_string(buffer_text(text)));
}

bool listed_join(const listed_t *listed, sheet_t *sheet, column_t *joined, buffer_t *header)
{
    const column_t *model = &listed->columns[0];
    for (size_t i = 0; i < listed->count; i++) {
        model = model->origin == FROM_CONSTANT ? &listed->columns[i] : model;
        if (!append_part(header, sheet->scope, i, sheet_header(sheet, &listed->columns[i])))
            return false;
    }
    sheet->joined_header = buffer_text(header);
    column_init(joined, FID_NOWHERE, model->origin, KEEP_LABELS);
    buffer_t text = {0};
    bool is_joined = listed_check_rows(listed, sheet, model->rows);
    while (is_joined && joined->rows < model->rows)
        is_joined = join_row(listed, sheet->scope, &text, joined);
    buffer_free(&text, sheet->scope);
    return is_joined;
}

void listed_free(listed_t *listed, scope_t *scope)
{
    for (size_t i = 0; i < listed->count; i++)
        column_free(&listed->columns[i], scope);
    fid_host_release(scope->host, listed->columns);
    *listed = (listed_t){0};
}
