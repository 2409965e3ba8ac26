#include "table/header.h"

#include "base/bounds.h"
#include "sheet/cell.h"

enum { MOST_TITLE_LINES = 200, SAMPLE_ROWS = 8 };

static const char separators[] = {NO_SEPARATOR, ',', '\t', ';', '|', ' ', '\0'};

/* One way to read one line as the header. */
typedef struct {
    header_t header;
    size_t cells, filled;
    size_t roles;     /* cells that name a column of numbers */
    bool has_id;      /* so its rows are unlikely to open with names too */
    bool has_numbers; /* which headers seldom have */
    bool fits;        /* the rows below are as wide, and open with data */
} candidate_t;

typedef struct {
    const naming_t *naming;
    splitter_t *splitter;
    candidate_t best;
} search_t;

static bool is_comment(text_t line)
{
    return text_opens_with(line, "#");
}

static void weigh_cells(const search_t *search, candidate_t *candidate)
{
    const splitter_t *splitter = search->splitter;
    candidate->cells = splitter->count;
    candidate->filled = splitter->filled;
    for (size_t i = 0; i < splitter->filled; i++) {
        text_t cell = splitter_cell(splitter, i);
        double number;
        if (naming_wants_numbers(search->naming, cell))
            candidate->roles++;
        else if (naming_keep(search->naming, cell, KEEP_NOTHING) == KEEP_LABELS)
            candidate->has_id = true;
        else
            candidate->has_numbers |= cell_read(cell, &number) >= CELL_NUMBER;
    }
}

static bool holds_data(const splitter_t *splitter)
{
    for (size_t i = 0; i < splitter->filled; i++) {
        double number;
        text_t cell = splitter_cell(splitter, i);
        if (cell.length && cell_read(cell, &number) != CELL_WORD)
            return true;
    }
    return false;
}

static bool is_as_wide(const splitter_t *splitter, const candidate_t *candidate, size_t extra)
{
    return splitter->count >= candidate->filled + extra &&
           splitter->filled <= candidate->cells + extra;
}

static void weigh_rows(splitter_t *splitter, text_t below, candidate_t *candidate)
{
    dialect_t dialect = candidate->header.dialect;
    bool plain = true, named = true, has_data = false;
    size_t rows = 0;
    for (size_t tries = 0; below.length && rows < SAMPLE_ROWS && tries < MOST_TITLE_LINES;
         tries++) {
        text_t rest = below;
        if (is_comment(take_line(&rest, dialect.newline))) {
            below = rest;
            continue;
        }
        if (split_row(splitter, dialect, &below) != SPLIT_DONE)
            break;
        if (!splitter->filled)
            continue;
        if (rows++ == 0)
            has_data = holds_data(splitter);
        plain &= is_as_wide(splitter, candidate, 0);
        /* Under "id,z", the row A,1,5 has a stray comma, and no row name. */
        named &= is_as_wide(splitter, candidate, 1) &&
                 (dialect.separator != ',' || !candidate->has_id || splitter->has_quotes);
    }
    candidate->header.has_row_names = named && !plain;
    candidate->fits = has_data && (plain || named);
}

/* Without a known header the widest line is the best guess, and spaces count only as a last resort.
 */
static size_t rank(const candidate_t *candidate)
{
    const size_t step = (size_t)1 << 16;
    if (!candidate->header.start)
        return 0;
    if (!candidate->roles)
        return candidate->header.dialect.separator == ' ' && candidate->filled > 1
                   ? 2
                   : candidate->filled + (candidate->filled > 1);
    return (candidate->fits ? step * step : 0) + candidate->roles * step + !candidate->has_numbers;
}

static bool is_settled(const search_t *search)
{
    return (search->best.fits && !search->best.has_numbers) || search->splitter->scope->stopped;
}

/* A comment is the header, as in PLINK 2 and NumPy, only if its rows leave no doubt. */
static void try_line(search_t *search, text_t text, header_t header, bool in_comment)
{
    candidate_t candidate = {.header = header};
    candidate.header.start = text.bytes;
    if (split_row(search->splitter, header.dialect, &text) != SPLIT_DONE ||
        !search->splitter->filled)
        return;
    weigh_cells(search, &candidate);
    candidate.header.is_recognised = candidate.roles > 0;
    if (candidate.roles)
        weigh_rows(search->splitter, text, &candidate);
    if (in_comment && (!candidate.fits || candidate.has_numbers || candidate.header.has_row_names))
        return;
    if (rank(&candidate) > rank(&search->best))
        search->best = candidate;
}

/* The whole lines that may hold the header. Only old Macs end a line with a lone carriage return.
 */
static text_t take_top(text_t text, char *newline)
{
    bool is_long = text.length >= MAX_PREAMBLE_BYTES;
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

bool header_find(text_t text, const naming_t *naming, splitter_t *splitter, header_t *header)
{
    search_t search = {.naming = naming, .splitter = splitter};
    header_t place = {0};
    text = take_top(text, &place.dialect.newline);
    char declared[2] = "";
    for (size_t titles = 0; text.length && titles < MOST_TITLE_LINES && !is_settled(&search);) {
        text_t from_here = text, line = take_line(&text, place.dialect.newline), below = text;
        place.line++;
        bool in_comment = is_comment(line);
        if (!text_trim(line).length || declares_separator(line, declared) ||
            (in_comment && is_comment(take_line(&below, place.dialect.newline))))
            continue;
        titles++;
        if (text_opens_with(line, "# "))
            from_here = text_after(from_here, 2);
        for (const char *s = *declared ? declared : separators; *s && !is_settled(&search); s++) {
            place.dialect.separator = *s;
            try_line(&search, from_here, place, in_comment);
        }
    }
    *header = search.best.header;
    return !splitter->scope->stopped;
}
