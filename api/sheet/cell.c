#include "sheet/cell.h"

#include "number.h"

#include <math.h>
#include <stdlib.h>

enum { LONGEST_NUMBER = 400 }; /* the largest double, written out in full, has 309 digits */

static const char *const missing_marks[] = {"",    "NA",   ".",    "#NA",  "#N/A",
                                            "N/A", "<NA>", "NULL", "None", "\\N"};

/* Typesetters' signs and spaces: minus, en dash, no-break space and its narrow form. */
static const struct {
    const char *typeset;
    char plain;
} typography[] = {{"\u2212", '-'}, {"\u2013", '-'}, {"\u00A0", ' '}, {"\u202F", ' '}, {",", '.'}};

static bool is_missing(text_t cell)
{
    for (size_t i = 0; i < COUNT_OF(missing_marks); i++)
        if (text_is_any_case(cell, missing_marks[i]))
            return true;
    return false;
}

/* Spells the cell as C would, in `plain`, and ends it with NUL. */
static text_t respell(text_t cell, char plain[LONGEST_NUMBER + 1])
{
    size_t length = 0;
    while (cell.length) {
        size_t taken = 1;
        plain[length] = cell.bytes[0];
        for (size_t i = 0; !is_digit(cell.bytes[0]) && i < COUNT_OF(typography); i++)
            if (text_opens_with(cell, typography[i].typeset)) {
                plain[length] = typography[i].plain;
                taken = strlen(typography[i].typeset);
            }
        length++;
        cell = text_after(cell, taken);
    }
    plain[length] = '\0';
    text_t text = text_trim((text_t){plain, length});
    bool has_plus = text.length > 1 && text.bytes[0] == '+' && text.bytes[1] != '-';
    return text_after(text, has_plus);
}

/* Whether a number is one to three digits that do not open with 0, a point, and three digits. */
static bool may_be_thousands(text_t number)
{
    number = text_after(number, number.bytes[0] == '-');
    const char *end = text_end(number);
    return number.length >= 5 && number.length <= 7 && number.bytes[0] != '0' && end[-4] == '.' &&
           is_digit(end[-3]) && is_digit(end[-2]);
}

static cell_kind_t kind_of_number(text_t number, bool had_comma)
{
    if (may_be_thousands(number))
        return had_comma ? CELL_DOUBTFUL_COMMA : CELL_DOUBTFUL_POINT;
    return had_comma ? CELL_COMMA : CELL_NUMBER;
}

static bool read_whole(text_t plain, double *value)
{
    const char *end = number_read(plain.bytes, text_end(plain), value);
    if (!end) { /* such as p = 1e-400, which strtod takes to 0 */
        char *stop;
        *value = strtod(plain.bytes, &stop);
        end = stop;
    }
    return plain.length && end == text_end(plain);
}

static cell_kind_t read_unusual(text_t cell, double *value)
{
    char spelling[LONGEST_NUMBER + 1];
    if (cell.length > LONGEST_NUMBER)
        return CELL_WORD;
    text_t plain = respell(cell, spelling);
    if (!read_whole(plain, value))
        return is_missing(plain) ? CELL_MISSING : CELL_WORD;
    return kind_of_number(plain, memchr(cell.bytes, ',', cell.length));
}

cell_kind_t cell_read(text_t cell, double *value)
{
    if (cell.length && number_read(cell.bytes, text_end(cell), value) == text_end(cell))
        return kind_of_number(cell, false);
    cell_kind_t kind = read_unusual(cell, value);
    if (kind == CELL_WORD || kind == CELL_MISSING)
        *value = NAN;
    return kind;
}
