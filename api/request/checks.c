#include "request/checks.h"

bool checks_refuse_no_columns(const dataset_t *dataset)
{
    const sheet_t *sheet = dataset->sheet;
    refuse(
        sheet->scope, 422, "missing_column",
        "No usable columns were found. Send `estimate` with `se`, `t` with `df`, `z` or `p`; or "
        "say which column is which with `estimate_column`, `se_column`, `t_column`, `df_column`, "
        "`z_column` or `p_column`.");
    if (dataset->roles.column[ROLE_T])
        refusal_add(sheet->scope, " A t statistic needs `df`.");
    else if (dataset->roles.column[ROLE_STATISTIC])
        refusal_add(sheet->scope, " \"%.*s\" does not say which statistic it is.",
                    SHOWN(sheet_header(sheet, dataset->roles.column[ROLE_STATISTIC])));
    else if (dataset->roles.column[ROLE_ESTIMATE])
        refusal_add(sheet->scope, " An estimate needs its standard error, or t or z.");
    else if (dataset->roles.column[ROLE_CHISQ])
        refusal_add(sheet->scope, " A chi-square statistic needs `df`.");
    else if (sheet->header_line)
        refusal_add(sheet->scope,
                    " The body was read as a table, since it does not open with { or [. "
                    "A table needs a header, and curl must send it with "
                    "--data-binary, since -d drops line ends.");
    else if (sheet_width(sheet) && sheet_column(sheet, 0)->origin == FROM_INDEX)
        refusal_add(sheet->scope, " From pandas, send to_json(orient=\"records\").");
    sheet_list_headers(sheet);
    return sheet_locate(sheet, NULL, FID_NOWHERE);
}

static bool has_right_shape(const dataset_t *dataset, role_t role)
{
    cell_shape_t shape = dataset->roles.column[role]->shape;
    size_t dimension = dataset->data.dimension;
    if (role == ROLE_COVARIANCE)
        return shape.is_matrix && shape.width == dimension * dimension;
    return role == ROLE_ESTIMATE ? !shape.is_matrix : !shape.width;
}

bool checks_is_sound(const dataset_t *dataset, role_t role)
{
    return !dataset->roles.rival[role] && dataset->roles.column[role]->flaw.row == FID_NOWHERE &&
           has_right_shape(dataset, role);
}

bool checks_refuse_unsound(const dataset_t *dataset, role_t role)
{
    const sheet_t *sheet = dataset->sheet;
    const column_t *column = dataset->roles.column[role], *rival = dataset->roles.rival[role];
    if (rival) {
        refuse(sheet->scope, 422, "ambiguous_column",
               "Both \"%.*s\" and \"%.*s\" could be `%s`. Choose with `%s_column`, or rename one.",
               SHOWN(sheet_header(sheet, column)), SHOWN(sheet_header(sheet, rival)),
               role_names[role], role_names[role]);
        sheet_list_headers(sheet);
        return sheet_locate(sheet, rival, FID_NOWHERE);
    }
    if (column->flaw.row != FID_NOWHERE)
        refuse(sheet->scope, 422, "invalid_value", "In `%s`, \"%s\" %s.", role_names[role],
               column->flaw.text, column->flaw.complaint);
    else
        refuse(sheet->scope, 422, "invalid_value",
               "`%s` has the wrong shape. Columns hold one number a row, but `estimate` may hold "
               "vectors of d numbers, with a d by d matrix in `covariance`.",
               role_names[role]);
    return sheet_locate(sheet, column, column->flaw.row);
}

/* The first column in use that has such a cell, or NULL. */
static const column_t *find_kind(const dataset_t *dataset, cell_kind_t kind)
{
    for (fid_column_id_t id = 0; id < FID_COLUMN_KINDS; id++) {
        const column_t *column = dataset->roles.column[roles_source(&dataset->roles, id)];
        if (dataset->data.columns[id].values && column->first_row[kind] != FID_NOWHERE)
            return column;
    }
    return NULL;
}

/* 1,234 has decimals only if the table shows that its commas do; and then 1.234 is in doubt. */
bool checks_decimal_marks(const dataset_t *dataset)
{
    bool is_sure = find_kind(dataset, CELL_COMMA);
    bool has_commas = is_sure || find_kind(dataset, CELL_DOUBTFUL_COMMA);
    is_sure |= dataset->sheet->expects_decimal_comma;
    cell_kind_t doubtful = is_sure ? CELL_DOUBTFUL_POINT : CELL_DOUBTFUL_COMMA;
    const column_t *column = has_commas ? find_kind(dataset, doubtful) : NULL;
    if (!column)
        return true;
    refuse(dataset->sheet->scope, 422, "invalid_value",
           "%s may mark decimals or thousands. Write all numbers with a decimal point, and no "
           "separator of thousands.",
           is_sure ? "Beside decimal commas, the point in a number such as 1.234"
                   : "The comma in a number such as 1,234");
    return sheet_locate(dataset->sheet, column, column->first_row[doubtful]);
}

/* A spreadsheet's closing total would pass for one more result. */
bool checks_last_row(const dataset_t *dataset)
{
    static const char *const totals[] = {"total", "totals", "grand total", "sum"};
    const sheet_t *sheet = dataset->sheet;
    const column_t *id = dataset->roles.column[ROLE_ID];
    if (!sheet->header_line || !id || id->rows < 3 || sheet->naming->header[ROLE_ID].bytes)
        return true;
    text_t name = dataset_label(dataset, ROLE_ID, id->rows - 1).text;
    for (size_t i = 0; i < COUNT_OF(totals); i++)
        if (headers_match(name, text_of(totals[i]))) {
            refuse(sheet->scope, 422, "invalid_value",
                   "The last row, \"%.*s\", seems to add up the others. Remove it; or, if it is a "
                   "result like them, say so by setting `id_column`.",
                   SHOWN(name));
            return sheet_locate(sheet, id, id->rows - 1);
        }
    return true;
}
