#include "sheet/cell.h"

#include "number.h"

#include <math.h>
#include <stdlib.h>

enum { LONGEST_NUMBER = 400 }; /* the largest double, written out in full, has 309 digits */

/* Below this a double starts to lose digits. */
#define TINY 1e-300

/* "Above 0.05" says too little of a p to stand for it. */
#define LEAST_LOWER_BOUND 0.9

/* The later ones stand in a regression's row for the reference level. */
static const char *const missing_marks[] = {
    "",    "NA", ".",  "#NA", "#N/A",      "N/A",    "<NA>",      "NULL",    "None",
    "\\N", "-",  "--", "ref", "reference", "(base)", "(omitted)", "(empty)", NULL};
static const char *const yes_marks[] = {"true", "yes", "t", "y", NULL};
static const char *const no_marks[] = {"false", "no", "f", "n", NULL};

/* Typesetters' signs and spaces. A currency becomes a control character, which no cell has. */
static const struct {
    const char *typeset;
    char plain;
} typography[] = {{"\u2212", '-'}, {"\u2013", '-'}, {"\u2014", '-'}, {"\u00A0", ' '},
                  {"\u202F", ' '}, {"\u2009", ' '}, {"\u2264", '<'}, {"\u2265", '>'},
                  {"\u2020", '*'}, {"\u00B7", '.'}, {"\u20AC", 1},   {"\u00A3", 2},
                  {"\u00A5", 3},   {"\u20B9", 4}};
static const char units[] = "%$\1\2\3\4";

static bool is_among(text_t text, const char *const *marks)
{
    while (*marks && !text_is_any_case(text, *marks))
        marks++;
    return *marks != NULL;
}

static text_t respell(text_t text, char plain[LONGEST_NUMBER + 1])
{
    size_t length = 0;
    while (text.length) {
        size_t taken = 1;
        plain[length] = (unsigned char)text.bytes[0] <= 4 ? '?' : text.bytes[0];
        for (size_t i = 0; text.bytes[0] & 0x80 && i < COUNT_OF(typography); i++)
            if (text_opens_with(text, typography[i].typeset)) {
                plain[length] = typography[i].plain;
                taken = strlen(typography[i].typeset);
            }
        length++;
        text = text_after(text, taken);
    }
    return text_trim((text_t){plain, length});
}

/* Takes the first byte, and the spaces after it, if it is one of `bytes`. */
static char take_first(text_t *text, const char *bytes)
{
    char first = text->length ? text->bytes[0] : '\0';
    if (!first || !strchr(bytes, first))
        return '\0';
    *text = text_trim(text_after(*text, 1));
    return first;
}

static char take_last(text_t *text, const char *bytes)
{
    char last = text->length ? text_end(*text)[-1] : '\0';
    if (!last || !strchr(bytes, last))
        return '\0';
    *text = text_trim((text_t){text->bytes, text->length - 1});
    return last;
}

/* ---- One number ---- */

/* Whether a number is one to three digits that do not open with 0, a point, and three digits. */
static bool may_be_thousands(text_t number)
{
    number = text_after(number, number.bytes[0] == '-');
    const char *end = text_end(number);
    return number.length >= 5 && number.length <= 7 && number.bytes[0] != '0' && end[-4] == '.' &&
           is_digit(end[-3]) && is_digit(end[-2]);
}

/* Whether it has commas before every third digit, and too much else for one to be a decimal mark.
 */
static bool is_grouped(text_t number)
{
    const char *point = memchr(number.bytes, '.', number.length);
    size_t whole = point ? (size_t)(point - number.bytes) : number.length;
    for (size_t i = 0; i < whole; i++)
        if ((whole - i) % 4 == 0 ? number.bytes[i] != ',' || i == 0 : !is_digit(number.bytes[i]))
            return false;
    return whole > (point ? 4 : 8);
}

/* `digits` ends with NUL. A number that is too small keeps its exponent. */
static cell_kind_t read_extreme(text_t digits, cell_t *cell)
{
    char *stop;
    cell->value = strtod(digits.bytes, &stop);
    if (stop != text_end(digits))
        return CELL_WORD;
    const char *exponent = strpbrk(digits.bytes, "eE");
    double mantissa = 0;
    if (cell->value >= TINY || !exponent || !number_read(digits.bytes, exponent, &mantissa) ||
        !(mantissa > 0))
        return CELL_NUMBER;
    cell->more[0] = -(log10(mantissa) + strtod(exponent + 1, NULL));
    return CELL_TINY;
}

/* It has no sign. */
static cell_kind_t read_digits(text_t text, cell_t *cell)
{
    char copy[LONGEST_NUMBER + 1];
    bool has_comma = memchr(text.bytes, ',', text.length), grouped = has_comma && is_grouped(text);
    text_t digits = {copy, 0};
    for (size_t i = 0; i < text.length; i++)
        if (text.bytes[i] != ',' || !grouped)
            copy[digits.length++] = text.bytes[i] == ',' ? '.' : text.bytes[i];
    copy[digits.length] = '\0';
    const char *end = number_read(copy, text_end(digits), &cell->value);
    if (!digits.length || copy[0] == '-' || (end && end != text_end(digits)))
        return CELL_WORD;
    if (!end || (cell->value < TINY && cell->value > 0))
        return read_extreme(digits, cell);
    if (grouped)
        return CELL_GROUPED;
    if (may_be_thousands(digits))
        return has_comma ? CELL_DOUBTFUL_COMMA : CELL_DOUBTFUL_POINT;
    return has_comma ? CELL_COMMA : CELL_NUMBER;
}

/* With a sign and a unit, as in -$5, $-5 or 5%. */
static cell_kind_t read_number(text_t text, cell_t *cell)
{
    char sign = take_first(&text, "+-");
    cell->unit = take_first(&text, units + 1);
    sign = sign ? sign : take_first(&text, "+-");
    cell->unit = cell->unit ? cell->unit : take_last(&text, units);
    cell_kind_t kind = read_digits(text, cell);
    cell->value = sign == '-' ? -cell->value : cell->value;
    return kind == CELL_TINY && sign == '-' ? CELL_NUMBER : kind;
}

static cell_kind_t read_bound(text_t text, cell_t *cell)
{
    char side = take_first(&text, "<>");
    (void)take_first(&text, "=");
    if (read_number(text, cell) == CELL_WORD || !(cell->value >= 0 && cell->value <= 1) ||
        cell->unit)
        return CELL_WORD;
    if (side == '<')
        return CELL_BOUND;
    bool is_near_one = cell->value >= LEAST_LOWER_BOUND;
    cell->value = (cell->value + 1) / 2;
    return is_near_one ? CELL_BOUND : CELL_WORD;
}

/* ---- Limits ---- */

/* Takes a number with a decimal point, and leaves any spaces after it. */
static bool take_number(text_t *text, cell_t *cell, double *value)
{
    *text = text_trim(*text);
    (void)take_first(text, "+");
    const char *end = number_read(text->bytes, text_end(*text), value);
    if (!end || end == text->bytes)
        return false;
    *text = text_between(end, text_end(*text));
    if (text_opens_with(*text, "%")) {
        cell->unit = '%';
        *text = text_after(*text, 1);
    }
    return true;
}

/* Between them is a comma, a semicolon, "to", a dash or a space. A dash with a space only before it
 * is a minus sign. */
static bool read_limits(text_t text, cell_t *cell)
{
    if (!take_number(&text, cell, &cell->more[0]) || !text.length)
        return false;
    bool has_space = text.bytes[0] == ' ';
    text = text_trim(text);
    if (text_opens_with(text, "to"))
        text = text_after(text, 2);
    else if (!take_first(&text, has_space && !text_opens_with(text, "- ") ? ",;" : ",;-") &&
             !has_space)
        return false;
    return take_number(&text, cell, &cell->more[1]) && !text.length;
}

static cell_kind_t read_with_limits(text_t text, cell_t *cell)
{
    cell->value = NAN;
    cell->unit = '\0';
    if (!take_last(&text, ")]"))
        return read_limits(text, cell) ? CELL_LIMITS : CELL_WORD;
    bool has_estimate = !take_first(&text, "([");
    if (has_estimate) {
        if (!take_number(&text, cell, &cell->value))
            return CELL_WORD;
        text = text_trim(text);
        while (take_first(&text, "*"))
            ;
        if (!take_first(&text, "(["))
            return CELL_WORD;
    }
    (void)take_last(&text, ".");
    if (has_estimate && is_among(text, missing_marks))
        return CELL_MISSING;
    return !read_limits(text, cell) ? CELL_WORD : has_estimate ? CELL_WITH_LIMITS : CELL_LIMITS;
}

/* ---- Any cell ---- */

/* Stars, R's dot and "ns" after a p, and "p =" before it. */
static text_t drop_remarks(text_t text)
{
    static const char *const endings[] = {"*", " .", " ns", " n.s."};
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        for (size_t length = strlen(endings[i]);
             text.length > length &&
             text_is_any_case(text_after(text, text.length - length), endings[i]);)
            text = text_trim((text_t){text.bytes, text.length - length});
    text_t rest = text;
    if (take_first(&rest, "pP") &&
        (take_first(&rest, "=") || text_opens_with(rest, "<") || text_opens_with(rest, ">")))
        return rest;
    return text;
}

static cell_kind_t read_unusual(text_t text, cell_t *cell)
{
    char plain[LONGEST_NUMBER + 1];
    if (text.length > LONGEST_NUMBER)
        return CELL_WORD;
    text = respell(text, plain);
    if (is_among(text, missing_marks))
        return CELL_MISSING;
    text = drop_remarks(text);
    if (text.length && (text.bytes[0] == '<' || text.bytes[0] == '>'))
        return read_bound(text, cell);
    cell_kind_t kind = read_number(text, cell);
    kind = kind == CELL_WORD ? read_with_limits(text, cell) : kind;
    if (kind != CELL_WORD)
        return kind;
    cell->value = is_among(text, yes_marks);
    return cell->value || is_among(text, no_marks) ? CELL_TRUTH : CELL_WORD;
}

cell_kind_t cell_parse(text_t text, cell_t *cell)
{
    cell->unit = '\0';
    if (text.length && number_read(text.bytes, text_end(text), &cell->value) == text_end(text) &&
        !(cell->value < TINY && cell->value > 0))
        return may_be_thousands(text) ? CELL_DOUBTFUL_POINT : CELL_NUMBER;
    cell_kind_t kind = read_unusual(text, cell);
    if (kind == CELL_WORD || kind == CELL_MISSING)
        *cell = (cell_t){.value = NAN};
    return kind;
}

cell_kind_t cell_read(text_t text, double *value)
{
    cell_t cell;
    cell_kind_t kind = cell_parse(text, &cell);
    bool is_name = kind == CELL_TRUTH || kind == CELL_LIMITS;
    *value = is_name ? NAN : cell.value;
    return is_name ? CELL_WORD : kind;
}
