#include "request/checks.h"

static void explain_no_columns(const sheet_t *sheet)
{
    refusal_add(sheet->scope,
                "No usable columns were found. Say which is which with `estimate_column` and "
                "`se_column`, `t_column` and `df_column`, `z_column`, `p_column`, or "
                "`successes_column` and `trials_column`.");
    if (sheet->header_line)
        refusal_add(sheet->scope,
                    " The body was read as a table, since it does not open with { or [. "
                    "A table needs a header, and curl must send it with "
                    "--data-binary, since -d drops line ends.");
    else if (sheet_width(sheet) && sheet_column(sheet, 0)->origin == FROM_INDEX)
        refusal_add(sheet->scope, " From pandas, send to_json(orient=\"records\").");
}

bool checks_refuse_lacking(const sheet_t *sheet, const roles_t *roles, role_t role,
                           const char *advice)
{
    enum { MOST_LISTED = 8 };
    refuse(sheet->scope, 422, "missing_column", "%s", "");
    size_t found = 0;
    for (role_t other = 0; other < ROLE_INTERVAL && found < MOST_LISTED; other++)
        if (roles->column[other] && other != ROLE(ADJUSTED_P))
            refusal_add(sheet->scope, "%s\"%.*s\" as `%s`", found++ ? ", " : "Found ",
                        SHOWN(sheet_header(sheet, roles->column[other])), role_names[other]);
    if (found)
        refusal_add(sheet->scope, ", but no `%s`. Send that, or name it with `%s_column`. %s",
                    role_names[role], role_names[role], advice);
    else
        explain_no_columns(sheet);
    if (roles->column[ROLE(ADJUSTED_P)] && !roles->column[ROLE(P)])
        refusal_add(sheet->scope, " An adjusted p cannot stand for p.");
    sheet_list_headers(sheet);
    return sheet_locate(sheet, NULL, FID_NOWHERE);
}

bool checks_is_sound(const roles_t *roles, role_t role)
{
    return !roles->rival[role] && roles->column[role]->flaw.row == FID_NOWHERE;
}

bool checks_refuse_unsound(const sheet_t *sheet, const roles_t *roles, role_t role)
{
    const column_t *column = roles->column[role], *rival = roles->rival[role];
    if (rival) {
        refuse(sheet->scope, 422, "ambiguous_column",
               "Both \"%.*s\" and \"%.*s\" could be `%s`. Choose with `%s_column`, or rename one.",
               SHOWN(sheet_header(sheet, column)), SHOWN(sheet_header(sheet, rival)),
               role_names[role], role_names[role]);
        sheet_list_headers(sheet);
        return sheet_locate(sheet, rival, FID_NOWHERE);
    }
    if (column->flaw.text[0])
        refuse(sheet->scope, 422, "invalid_value", "In `%s`, \"%s\" %s.", role_names[role],
               column->flaw.text, column->flaw.complaint);
    else
        refuse(sheet->scope, 422, "invalid_value", "`%s` %s.", role_names[role],
               column->flaw.complaint);
    return sheet_locate(sheet, column,
                        column->flaw.row < column->rows ? column->flaw.row : FID_NOWHERE);
}

static bool has_witness(const roles_t *roles)
{
    static const role_t witnesses[] = {ROLE(P),     ROLE(NEG_LOG10_P), ROLE(T),       ROLE(Z),
                                       ROLE(CHISQ), ROLE_STATISTIC,    ROLE(CI_LOWER)};
    return roles_have_numbers(roles, witnesses, COUNT_OF(witnesses));
}

static bool comes_just_before(const column_t *column, const column_t *next)
{
    return column && column->header + 1 == next->header;
}

void checks_doubt_se(const sheet_t *sheet, const roles_t *roles)
{
    column_t *se = roles->column[ROLE(SE)];
    const column_t *estimate = roles->column[ROLE(ESTIMATE)];
    if (!se || sheet->naming->header[ROLE(SE)].length || has_witness(roles))
        return;
    role_t owner = alias_find(sheet_header(sheet, se)).qualified;
    if (owner == ROLE(RATIO))
        column_set_flaw(se, se->rows, text_of(""),
                        "may be that of the ratio or of its log. If it is the log's, say so with "
                        "`se_column`. Otherwise send the limits or p too");
    bool is_vague = estimate && !sheet->naming->header[ROLE(ESTIMATE)].length &&
                    alias_find(sheet_header(sheet, estimate)).rank > 0;
    if (sheet->header_line && is_vague && owner == ROLE_NONE &&
        (comes_just_before(roles->column[ROLE(MEAN)], se) ||
         comes_just_before(roles->column[ROLE_RATE], se)))
        column_set_flaw(se, se->rows, text_of(""),
                        "follows a mean or a rate, and may be that column's. If it is the "
                        "estimate's, say so with `se_column`");
}

static bool is_total(text_t name)
{
    static const char *const totals[] = {"total", "totals", "grand total", "sum", NULL};
    return header_is_among(name, totals);
}

/* A spreadsheet's closing total would pass for one more result. Where that row has no id, its name
 * may stand in any column. */
bool checks_last_row(const sheet_t *sheet, const roles_t *roles)
{
    const column_t *id = roles->column[ROLE_ID];
    if (!sheet->header_line || sheet->rows < 3 || sheet->naming->header[ROLE_ID].bytes)
        return true;
    size_t last = sheet->rows - 1;
    bool has_id = id && labels_get(&id->labels, last).text.length;
    for (size_t i = 0; i < (has_id ? 1 : sheet_width(sheet)); i++) {
        const column_t *column = has_id ? id : sheet_column(sheet, i);
        if (column->keep != KEEP_LABELS || !is_total(labels_get(&column->labels, last).text) ||
            is_total(labels_get(&column->labels, last - 1).text))
            continue;
        refuse(sheet->scope, 422, "invalid_value",
               "The last row, \"%.*s\", seems to add up the others. Remove it; or, if it is a "
               "result like them, say so by setting `id_column`.",
               SHOWN(labels_get(&column->labels, last).text));
        sheet_list_headers(sheet);
        return sheet_locate(sheet, column, last);
    }
    return true;
}

bool checks_scale(const sheet_t *sheet, const roles_t *roles, fid_scale_t scale)
{
    const column_t *estimate = roles->column[ROLE(ESTIMATE)];
    bool is_raw = roles->column[ROLE_ARM] ||
                  (!roles->column[ROLE(SE)] &&
                   (roles->column[ROLE(CONTROL_TRIALS)] || roles->column[ROLE(CONTROL_N)]));
    if (scale == FID_SCALE_UNSET || !estimate || roles->column[ROLE(RATIO)] || is_raw)
        return true;
    text_t header = sheet_header(sheet, estimate);
    if (!estimate->unit &&
        !header_mentions(header, "log2 log10 logfc lfc logfold lift percent diff"))
        return true;
    refuse(
        sheet->scope, 422, "conflicting_options",
        "`scale` is for ratios and their natural logs, and \"%.*s\" holds neither. Leave it out, "
        "and results come in that column's own units.",
        SHOWN(header));
    return sheet_locate(sheet, estimate, FID_NOWHERE);
}
