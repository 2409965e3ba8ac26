#include "request/ids.h"

bool ids_are_terms(const sheet_t *sheet, const column_t *column)
{
    static const char *const headers[] = {"term",     "parameter", "predictor",
                                          "variable", "contrast",  NULL};
    size_t variety = labels_variety(&column->labels);
    return variety > 1 && variety <= FEW_LABELS && variety * variety <= column->rows &&
           header_is_among(sheet_header(sheet, column), headers);
}

static bool are_row_numbers(const sheet_t *sheet, const column_t *column)
{
    static const char *const headers[] = {"",      "row",      "rowname", "rownames",
                                          "index", "unnamed0", NULL};
    return !labels_are_words(&column->labels) &&
           header_is_among(sheet_header(sheet, column), headers);
}

/* Among the headers that are known for ids, the one that ranks first. */
static column_t *known_id(const sheet_t *sheet, const roles_t *roles)
{
    column_t *best = NULL;
    size_t best_rank = SIZE_MAX;
    for (size_t i = 0; i < sheet_width(sheet); i++) {
        column_t *column = sheet_column(sheet, i);
        alias_t alias = alias_find(sheet_header(sheet, column));
        if (alias.role != ROLE_ID || column->is_spare || column_is_unset(column) ||
            roles_is_named_as(sheet, roles, column, ROLE_ID))
            continue;
        if (alias.rank < best_rank ||
            (alias.rank == best_rank && sheet_comes_first(sheet, column, best))) {
            best = column;
            best_rank = alias.rank;
        }
    }
    return best;
}

/* A cell that could not be kept, such as one in another charset, is a word too. If the column is
 * chosen, that cell is refused. */
static bool may_hold_names(const sheet_t *sheet, const roles_t *roles, const column_t *column)
{
    for (role_t role = 0; role < ROLES; role++)
        if (roles->column[role] == column)
            return false;
    return column->keep == KEEP_LABELS && column->origin != FROM_CONSTANT &&
           !naming_wants_numbers(sheet->naming, sheet_header(sheet, column)) &&
           !header_list_has(&sheet->naming->groups, sheet_header(sheet, column)) &&
           (labels_are_words(&column->labels) ||
            (sheet->header_line && column->flaw.row != FID_NOWHERE));
}

/* The column of words with the most variety, if that is at least `least`. */
static column_t *most_varied(const sheet_t *sheet, const roles_t *roles, size_t least)
{
    column_t *best = NULL;
    for (size_t i = 0; i < sheet_width(sheet); i++) {
        column_t *column = sheet_column(sheet, i);
        size_t variety = labels_variety(&column->labels);
        if (variety < least || !may_hold_names(sheet, roles, column) ||
            (best && variety == least && !sheet_comes_first(sheet, column, best)))
            continue;
        best = column;
        least = variety;
    }
    return best;
}

/* Names may repeat, as in a stacked table, but a column with fewer values than this sorts rows. */
static size_t variety_of_names(size_t rows)
{
    enum { MOST_REPEATS = 4 };
    size_t variety = rows > MOST_REPEATS * MOST_REPEATS ? rows / MOST_REPEATS
                     : rows > MOST_REPEATS              ? MOST_REPEATS
                                                        : rows;
    return variety > FEW_LABELS ? FEW_LABELS + 1 : variety < 2 ? 2 : variety;
}

column_t *ids_choose(const sheet_t *sheet, const roles_t *roles)
{
    column_t *id = known_id(sheet, roles);
    if (!id)
        id = roles->column[ROLE_EXPERIMENT];
    if (!id && !roles->column[ROLE_STATISTIC])
        id = roles->column[ROLE_PARAMETER];
    bool is_guess = !id && sheet->header_line && sheet_width(sheet);
    if (is_guess && sheet_column(sheet, 0)->header == 0 &&
        may_hold_names(sheet, roles, sheet_column(sheet, 0)))
        id = sheet_column(sheet, 0);

    column_t *names = NULL;
    bool is_unnamed = id && !sheet_header(sheet, id).length && !are_row_numbers(sheet, id);
    if (id && (is_guess || is_unnamed || ids_are_terms(sheet, id)))
        names = most_varied(sheet, roles, labels_variety(&id->labels) + 1);
    else if (id ? are_row_numbers(sheet, id) : is_guess)
        names = most_varied(sheet, roles, variety_of_names(id ? id->rows : sheet->rows));
    return names ? names : id;
}
