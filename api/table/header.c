#include "table/header.h"

#include "base/bounds.h"

#include <ctype.h>

/* A line is judged by the first rows below it, and by as many of their columns as a mask holds. */
enum { SAMPLE_ROWS = 8, SAMPLE_COLUMNS = 64 };

/* In order of trust: a bar or a space is often part of a header. */
static const char separators[] = {NO_SEPARATOR, '\t', ',', ';', '|', ' ', '\0'};

/* A bit for each column. The last stands for all from there on. */
typedef struct {
    uint64_t words, numbers;
} cell_kinds_t;

typedef enum {
    ANY_LINE = 1,
    NAMES_A_ROLE,    /* but is not above numbers: the rows are missing or ragged */
    UNKNOWN_HEADER,  /* words above numbers, none of them known */
    HEADER_OR_TITLE, /* known words above numbers, but more words come first */
    KNOWN_HEADER
} standing_t;

/* One way to read one line as the header. */
typedef struct {
    table_layout_t layout;
    text_t line;
    standing_t standing;
    size_t cells, filled;
    cell_kinds_t kinds;
    uint64_t roles; /* the cells that name a column of numbers */
    bool has_id;
} header_candidate_t;

/* The rows that have a candidate's width, or that have one cell more. */
typedef struct {
    size_t rows;
    cell_kinds_t first, any;
} rows_below_t;

typedef struct {
    const naming_t *naming;
    splitter_t *splitter;
    header_candidate_t best;
    size_t wide_line; /* the first with too many cells, or 0 */
    bool saw_numbers; /* in the line that was tried last */
} header_search_t;

static bool is_comment(text_t line)
{
    return text_opens_with(line, "#");
}

/* Where files were joined, their header comes again. */
static bool opens_with_line(text_t text, const header_candidate_t *candidate)
{
    return text_equals(take_line(&text, candidate->layout.dialect.newline), candidate->line);
}

static uint64_t bit_of(size_t column)
{
    return (uint64_t)1 << (column < SAMPLE_COLUMNS ? column : SAMPLE_COLUMNS - 1);
}

/* A cell with digits and no letter counts as a number even if it cannot be read as one. */
static cell_kinds_t kinds_of_row(const splitter_t *splitter, size_t skipped)
{
    cell_kinds_t kinds = {0};
    for (size_t i = skipped; i < splitter->filled; i++) {
        text_t cell = splitter_cell(splitter, i);
        double number;
        cell_kind_t kind = cell_read(cell, &number);
        bool has_digit = false, has_letter = false;
        for (size_t at = 0; kind == CELL_WORD && at < cell.length && !has_letter; at++) {
            has_digit |= is_digit(cell.bytes[at]);
            has_letter = isalpha((unsigned char)cell.bytes[at]);
        }
        if (kind == CELL_WORD && (has_letter || !has_digit))
            kinds.words |= bit_of(i - skipped);
        else if (kind != CELL_MISSING)
            kinds.numbers |= bit_of(i - skipped);
    }
    return kinds;
}

static void weigh_cells(const header_search_t *search, header_candidate_t *candidate)
{
    const splitter_t *splitter = search->splitter;
    candidate->cells = splitter->count;
    candidate->filled = splitter->filled;
    candidate->kinds = kinds_of_row(splitter, 0);
    for (size_t i = 0; i < splitter->filled; i++) {
        text_t cell = splitter_cell(splitter, i);
        if (naming_wants_numbers(search->naming, cell))
            candidate->roles |= bit_of(i);
        else if (cell.length || i == 0)
            candidate->has_id |= alias_find(cell).role == ROLE_ID;
    }
}

static void add_row_below(const splitter_t *splitter, const header_candidate_t *candidate,
                          size_t extra, rows_below_t *below)
{
    if (splitter->count < candidate->filled + extra || splitter->filled > candidate->cells + extra)
        return;
    cell_kinds_t kinds = kinds_of_row(splitter, extra);
    if (below->rows++ == 0)
        below->first = kinds;
    below->any.words |= kinds.words;
    below->any.numbers |= kinds.numbers;
}

/* No rows, unless most of those below agree on a width. */
static rows_below_t read_rows_below(splitter_t *splitter, text_t text,
                                    header_candidate_t *candidate)
{
    dialect_t dialect = candidate->layout.dialect;
    rows_below_t plain = {0}, named = {0};
    size_t rows = 0;
    for (size_t tries = 0; text.length && rows < SAMPLE_ROWS && tries < MAX_TITLE_LINES; tries++) {
        if (is_comment(text) || opens_with_line(text, candidate)) {
            take_line(&text, dialect.newline);
            continue;
        }
        if (split_row(splitter, dialect, &text) != SPLIT_DONE)
            break;
        if (!splitter->filled)
            continue;
        rows++;
        add_row_below(splitter, candidate, 0, &plain);
        /* Under "id,z", the row A,1,5 has a stray comma, and no row name. */
        if (dialect.separator != ',' || !candidate->has_id || splitter->has_quotes)
            add_row_below(splitter, candidate, 1, &named);
    }
    candidate->layout.has_row_names = named.rows == rows && plain.rows < rows;
    return candidate->layout.has_row_names ? named
           : 2 * plain.rows > rows         ? plain
                                           : (rows_below_t){0};
}

static bool is_mostly_words(cell_kinds_t kinds, uint64_t columns)
{
    return __builtin_popcountll(kinds.words & columns) >
           __builtin_popcountll(kinds.numbers & columns);
}

static standing_t standing_of(const header_candidate_t *candidate, const rows_below_t *below)
{
    uint64_t numbers = below->any.numbers;
    if (candidate->roles & numbers)
        return is_mostly_words(below->first, numbers) ? HEADER_OR_TITLE : KNOWN_HEADER;
    if (is_mostly_words(candidate->kinds, numbers) && !is_mostly_words(below->first, numbers))
        return candidate->roles        ? HEADER_OR_TITLE
               : candidate->filled > 1 ? UNKNOWN_HEADER
                                       : ANY_LINE;
    return candidate->roles && !candidate->kinds.numbers ? NAMES_A_ROLE : ANY_LINE;
}

/* Among equals the widest is the best guess, and spaces count only as a last resort. */
static size_t rank(const header_candidate_t *candidate)
{
    size_t width = candidate->filled + (candidate->filled > 1);
    if (candidate->layout.dialect.separator == ' ' && width > 2)
        width = 2;
    return candidate->standing * ((size_t)2 * MAX_TABLE_COLUMNS) + width;
}

static bool is_settled(const header_search_t *search)
{
    return search->best.standing == KNOWN_HEADER || search->splitter->scope->stopped;
}

/* Whether the rows have an id. A column of words will be taken for one, unless it is the group. */
static bool has_names(const naming_t *naming, const header_candidate_t *candidate,
                      const rows_below_t *below)
{
    if (naming->header[ROLE_ID].bytes)
        return naming->header[ROLE_ID].length > 0;
    return candidate->has_id || candidate->layout.has_row_names ||
           (below->any.words & ~candidate->roles & 1 && !naming->groups.count);
}

/* A comment is the header, as in PLINK 2 and NumPy, only if its rows leave no doubt. */
static void try_line(header_search_t *search, text_t text, table_layout_t layout, bool in_comment)
{
    header_candidate_t candidate = {.layout = layout};
    candidate.layout.start = text.bytes;
    candidate.line = take_line(&(text_t){text.bytes, text.length}, layout.dialect.newline);
    split_t split = split_row(search->splitter, layout.dialect, &text);
    if (split == SPLIT_TOO_WIDE && !search->wide_line && !in_comment)
        search->wide_line = layout.line;
    if (split != SPLIT_DONE || !search->splitter->filled)
        return;
    weigh_cells(search, &candidate);
    search->saw_numbers |= candidate.kinds.numbers && layout.dialect.separator != ' ';
    rows_below_t below = {0};
    bool may_be_unknown = candidate.kinds.words && candidate.filled > 1;
    if (candidate.roles || (may_be_unknown && search->best.standing <= UNKNOWN_HEADER))
        below = read_rows_below(search->splitter, text, &candidate);
    candidate.standing = standing_of(&candidate, &below);
    candidate.layout.is_recognised = candidate.roles && candidate.standing > ANY_LINE;
    candidate.layout.has_row_names &= candidate.layout.is_recognised;
    candidate.layout.columns = candidate.filled;
    for (size_t i = candidate.filled; i < candidate.cells && i < SAMPLE_COLUMNS - 1; i++)
        if (below.any.words & bit_of(i))
            candidate.layout.columns = i + 1;
    candidate.layout.has_names = has_names(search->naming, &candidate, &below);
    if (in_comment && (candidate.standing != KNOWN_HEADER || candidate.kinds.numbers ||
                       candidate.layout.has_row_names))
        return;
    if (candidate.standing == KNOWN_HEADER || rank(&candidate) > rank(&search->best))
        search->best = candidate;
}

/* The whole lines that may hold the header. Only old Macs end a line with a lone carriage return.
 */
static text_t take_top(text_t text, char *newline)
{
    bool is_long = text.length > MAX_PREAMBLE_BYTES;
    text.length = is_long ? MAX_PREAMBLE_BYTES : text.length;
    *newline = memchr(text.bytes, '\n', text.length) ? '\n' : '\r';
    while (is_long && text.length && text.bytes[text.length - 1] != *newline)
        text.length--;
    return text;
}

/* Excel's "sep=;" */
static bool declares_separator(text_t line, char *separator)
{
    line = text_after(line, text_opens_with(line, "\""));
    bool declares = line.length > 4 && text_is_any_case((text_t){line.bytes, 4}, "sep=") &&
                    !strchr("\"\r", line.bytes[4]);
    if (declares)
        *separator = line.bytes[4];
    return declares;
}

/* `is_cut` says that the search ended before the body did. */
static bool check_outcome(const header_search_t *search, bool is_cut)
{
    scope_t *scope = search->splitter->scope;
    if (scope->stopped)
        return false;
    if (search->wide_line && search->best.standing < KNOWN_HEADER)
        return split_refuse(search->splitter, SPLIT_TOO_WIDE, search->wide_line);
    if (is_cut && search->best.standing <= ANY_LINE && !search->saw_numbers)
        return refuse(scope, 422, "limit_exceeded",
                      "No header was found within the limit of %d lines and %d bytes. Remove what "
                      "is above it.",
                      MAX_TITLE_LINES, MAX_PREAMBLE_BYTES);
    return search->best.standing ||
           refuse(scope, 400, "invalid_table",
                  "The body is neither JSON nor a table with a header, such as id,estimate,se.");
}

bool header_find(text_t text, const naming_t *naming, splitter_t *splitter, table_layout_t *layout)
{
    header_search_t search = {.naming = naming, .splitter = splitter};
    table_layout_t place = {0};
    const char *end = text_end(text);
    text = take_top(text, &place.dialect.newline);
    char declared[2] = "";
    for (size_t titles = 0; text.length && titles < MAX_TITLE_LINES && !is_settled(&search);) {
        text_t from_here = text, line = take_line(&text, place.dialect.newline);
        place.line++;
        bool in_comment = is_comment(line);
        if (!text_trim(line).length || declares_separator(line, declared) ||
            (in_comment && is_comment(text)) ||
            (search.best.standing > ANY_LINE && opens_with_line(from_here, &search.best)))
            continue;
        titles++;
        search.saw_numbers = false;
        if (text_opens_with(line, "# "))
            from_here = text_after(from_here, 2);
        for (const char *s = *declared ? declared : separators; *s && !is_settled(&search); s++) {
            place.dialect.separator = *s;
            try_line(&search, from_here, place, in_comment);
        }
    }
    *layout = search.best.layout;
    return check_outcome(&search, text.bytes < end);
}
