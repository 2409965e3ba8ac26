#include "request/level.h"

#include <math.h>

/* Fewer rows may agree by chance in a column that means something else. */
enum { LEAST_AGREEING = 3 };

static bool is_alpha(text_t header)
{
    return headers_match(header, text_of("alpha"));
}

static bool may_state_level(text_t header)
{
    static const char *const headers[] = {"ci", "ci level", "conf level", "confidence level", NULL};
    /* A plain "width" is a length. */
    return header_is_among(header, headers) || is_alpha(header) || text_is(header, ".width");
}

static bool is_customary(double level)
{
    static const double levels[] = {0.5, 0.66, 0.68, 0.8, 0.85, 0.89, 0.9, 0.95, 0.98, 0.99, 0.999};
    bool found = false;
    for (size_t i = 0; i < COUNT_OF(levels); i++)
        found |= fabs(level - levels[i]) < 1e-9;
    return found;
}

/* Some tools call 1 - p the "confidence level". It varies, and is seldom a customary number. */
static double level_in(const column_t *column, bool of_alpha, column_t *limit)
{
    const double *numbers = column->numbers.data;
    double first = NAN;
    size_t filled = 0, differing = FID_NOWHERE;
    bool all_customary = true;
    for (size_t row = 0; row < column->rows; row++) {
        double share = numbers[row] >= 1 ? numbers[row] / 100 : numbers[row];
        double level = of_alpha ? 1 - share : share;
        if (isnan(level))
            continue;
        first = filled++ == 0 ? level : first;
        differing = differing == FID_NOWHERE && level != first ? row : differing;
        all_customary &= is_customary(level);
    }
    if (all_customary)
        column_set_flaw(limit, differing, text_of(""),
                        "has limits of more than one level. Send the rows of one level");
    bool is_stated = differing == FID_NOWHERE && (all_customary || filled >= LEAST_AGREEING);
    return is_stated && first >= 0.5 && first < 1 ? first : 0;
}

bool level_read(const sheet_t *sheet, const roles_t *roles, double *level)
{
    column_t *lower = roles->column[ROLE(CI_LOWER)], *upper = roles->column[ROLE(CI_UPPER)];
    if (!lower || !upper)
        return true;
    *level = alias_find(sheet_header(sheet, lower)).level;
    *level = *level > 0 ? *level : alias_find(sheet_header(sheet, upper)).level;
    for (size_t i = 0; i < sheet_width(sheet) && *level == 0; i++) {
        const column_t *column = sheet_column(sheet, i);
        text_t header = sheet_header(sheet, column);
        if (column == lower || column == upper || column->keep == KEEP_NOTHING ||
            column->shape.width > 0 || !may_state_level(header))
            continue;
        column_t copy = {0};
        bool is_text = column->keep == KEEP_LABELS;
        bool is_read = !is_text || column_convert(column, sheet->scope, KEEP_NUMBERS, &copy);
        *level = is_read ? level_in(is_text ? &copy : column, is_alpha(header), lower) : 0;
        column_free(&copy, sheet->scope);
        if (!is_read)
            return false;
    }
    return true;
}
