/* A header matches as a whole, which is why an adjusted p is never taken for a p. Failing that, it
 * may be a known header with a level, as "lower 95%", or two of them, as "slope_se". */
#include "sheet/aliases.h"

#include "number.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

const char *role_names[ROLES] = {[ROLE_INTERVAL] = "ci",
                                 [ROLE_RATE] = "rate",
                                 [ROLE_ID] = "id",
                                 [ROLE_GROUP] = "group",
                                 [ROLE_EXPERIMENT] = "experiment",
                                 [ROLE_ARM] = "arm"};

/* Of the roles that the core does not know, and written as fid_column_aliases writes them. Each id
 * outranks the next, and the last is the empty header. */
// NOLINTBEGIN(bugprone-suspicious-missing-comma)
static const char *const spellings[ROLE_NONE] = {
    [ROLE_INTERVAL] = "ci confint confinterval confidenceinterval confidencelimits | conf interval",
    [ROLE_RATE] = "rate conversionrate successrate passrate | proportion cvr ctr",
    [ROLE_ID] = "id rsid rsids snp snpid markername markerid marker variantid geneid gene probeid "
                "probe featureid feature targetid phenotypeid protein term study slab name names "
                "label row rownames rowname symbol genesymbol genename parm experimentid "
                "experiment index unnamed0 ",
    [ROLE_GROUP] = "group",
    [ROLE_EXPERIMENT] = "experimentname experimentkey expid testid testname abtest",
    [ROLE_ARM] = "arm armname armid | variant variation variantname variationname variationid",
    [ROLE_PARAMETER] = "parameter"};
// NOLINTEND(bugprone-suspicious-missing-comma)

enum { MOST_ALIASES = 640, END_OF_HEADER = -1, RANK_OF_PARTS = 3 };

static const alias_t no_alias = {.role = ROLE_NONE, .qualified = ROLE_NONE};

typedef struct {
    text_t spelling;
    role_t role;
    size_t rank;
} spelt_role_t;

/* Sorted once, for bsearch. */
static spelt_role_t entries[MOST_ALIASES];
static size_t entry_count;

static int compare_entries(const void *a, const void *b)
{
    text_t first = ((const spelt_role_t *)a)->spelling,
           second = ((const spelt_role_t *)b)->spelling;
    return first.length != second.length ? (first.length < second.length ? -1 : 1)
                                         : memcmp(first.bytes, second.bytes, first.length);
}

static void add_spellings(role_t role, const char *list)
{
    size_t rank = 0;
    for (text_t rest = text_of(list); rest.bytes && *list;) {
        text_t spelling = text_take(&rest, ' ');
        bool is_bar = text_is(spelling, "|");
        assert(entry_count < MOST_ALIASES && spelling.length < LONGEST_HEADER);
        if (!is_bar)
            entries[entry_count++] = (spelt_role_t){spelling, role, rank};
        rank += is_bar || role == ROLE_ID;
    }
}

/* Takes the next byte that matters off a header, in lower case. */
static int fold(text_t *header)
{
    while (header->length) {
        unsigned char c = (unsigned char)header->bytes[0];
        bool is_wide_space = c == 0xC2 && text_opens_with(*header, "\u00A0");
        *header = text_after(*header, is_wide_space ? 2 : 1);
        if (c >= 'A' && c <= 'Z')
            return c - 'A' + 'a';
        if ((c >= 'a' && c <= 'z') || !(is_wide_space || strchr(" \r\n._-()[]|#:%'", c)))
            return c;
    }
    return END_OF_HEADER;
}

/* Adds to `folded`, which has room for LONGEST_HEADER bytes. False if the header does not fit. */
static bool fold_onto(text_t header, char *folded, size_t *length)
{
    for (int c = fold(&header); c != END_OF_HEADER; c = fold(&header)) {
        if (*length + 1 == LONGEST_HEADER)
            return false;
        folded[(*length)++] = (char)c;
    }
    return true;
}

void aliases_init(void)
{
    static char folded_names[FID_COLUMN_KINDS][LONGEST_HEADER];
    entry_count = 0;
    for (fid_column_id_t id = 0; id < FID_COLUMN_KINDS; id++) {
        role_names[id] = fid_column_names[id];
        (void)fold_onto(text_of(role_names[id]), folded_names[id], &(size_t){0});
        add_spellings((role_t)id, folded_names[id]);
        add_spellings((role_t)id, fid_column_aliases(id));
    }
    for (role_t role = ROLE_INTERVAL; role < ROLE_NONE; role++)
        add_spellings(role, spellings[role]);
    qsort(entries, entry_count, sizeof *entries, compare_entries);
    for (size_t i = 1; i < entry_count; i++)
        assert(compare_entries(&entries[i - 1], &entries[i]) != 0);
}

static alias_t find_whole(text_t folded)
{
    const spelt_role_t key = {.spelling = folded};
    const spelt_role_t *found = bsearch(&key, entries, entry_count, sizeof key, compare_entries);
    return found ? (alias_t){found->role, found->rank, ROLE_NONE, 0} : no_alias;
}

static bool is_effect(role_t role)
{
    return role == ROLE(ESTIMATE) || role == ROLE(RATIO);
}

static bool is_limit(role_t role)
{
    return role == ROLE(CI_LOWER) || role == ROLE(CI_UPPER) || role == ROLE_INTERVAL;
}

/* An effect's header joined to that of its se, p or limits, in either order. A part of one letter
 * would make "BP" the p of B. */
static alias_t find_parts(text_t folded)
{
    for (size_t cut = 2; cut + 2 <= folded.length; cut++) {
        role_t first = find_whole((text_t){folded.bytes, cut}).role;
        role_t second = first == ROLE_NONE ? ROLE_NONE : find_whole(text_after(folded, cut)).role;
        role_t effect = is_effect(first) ? first : second, role = is_effect(first) ? second : first;
        if (is_effect(effect) && (role == ROLE(SE) || role == ROLE(P) || is_limit(role)))
            return (alias_t){role, RANK_OF_PARTS, effect, 0};
    }
    return no_alias;
}

/* The last number in a header, as a percentage; 0 if there is none. */
static double take_percentage(text_t header, text_t *before, text_t *after)
{
    const char *end = text_end(header), *first;
    while (end > header.bytes && !is_digit(end[-1]))
        end--;
    for (first = end; first > header.bytes && is_digit(first[-1]);)
        first--;
    if (first - header.bytes > 1 && first[-1] == '.' && is_digit(first[-2]))
        for (first--; first > header.bytes && is_digit(first[-1]);)
            first--;
    *before = text_between(header.bytes, first);
    *after = text_between(end, text_end(header));
    double number = 0;
    (void)number_read(first, end, &number);
    return number < 1 && !memchr(header.bytes, '%', header.length) ? 100 * number : number;
}

static bool is_customary_tail(double percent)
{
    return fabs(percent - 0.5) < 1e-9 || fabs(percent - 2.5) < 1e-9 || fabs(percent - 5) < 1e-9;
}

/* Limits that are named by their tails: R's "2.5 %", statsmodels' "[0.025", or "CI 2.5%". A bare
 * "5%" is more likely a cell of the table. */
static alias_t find_tail(text_t header, text_t rest, double percent)
{
    double tail = fmin(percent, 100 - percent);
    bool is_marked = memchr(header.bytes, '[', header.length) ||
                     memchr(header.bytes, ']', header.length) ||
                     (memchr(header.bytes, '%', header.length) &&
                      (memchr(header.bytes, ' ', header.length) || fabs(tail - 2.5) < 1e-9));
    bool is_named =
        text_is(rest, "x") ? fabs(tail - 2.5) < 1e-9 : text_is(rest, "ci") && percent != 95;
    if (!is_customary_tail(tail) || !(rest.length ? is_named : is_marked))
        return no_alias;
    return (alias_t){percent < 50 ? ROLE(CI_LOWER) : ROLE(CI_UPPER), 0, ROLE_NONE, 1 - tail / 50};
}

static alias_t find_with_level(text_t header)
{
    text_t before, after;
    double percent = take_percentage(header, &before, &after);
    char folded[LONGEST_HEADER];
    text_t rest = {folded, 0};
    if (!(percent > 0 && percent < 100) || !fold_onto(before, folded, &rest.length) ||
        !fold_onto(after, folded, &rest.length))
        return no_alias;
    alias_t alias = find_tail(header, rest, percent);
    if (alias.role != ROLE_NONE || (percent < 50 && !is_customary_tail(percent)))
        return alias;
    alias = text_is(rest, "l") || text_is(rest, "lo") || text_is(rest, "min")
                ? find_whole(text_of("lci"))
            : text_is(rest, "u") || text_is(rest, "hi") || text_is(rest, "max")
                ? find_whole(text_of("uci"))
                : find_whole(rest);
    alias = alias.role == ROLE_NONE ? find_parts(rest) : alias;
    alias.level = percent < 50 ? 1 - percent / 50 : percent / 100;
    return is_limit(alias.role) ? alias : no_alias;
}

alias_t alias_find(text_t header)
{
    char folded[LONGEST_HEADER];
    text_t whole = {folded, 0};
    if (!fold_onto(header, folded, &whole.length) ||
        (!whole.length && header.length && memchr(header.bytes, '%', header.length)))
        return no_alias;
    alias_t alias = find_whole(whole);
    alias = alias.role == ROLE_NONE ? find_with_level(header) : alias;
    return alias.role == ROLE_NONE ? find_parts(whole) : alias;
}

bool alias_is_within(text_t header, uint64_t roles, qualifier_t *qualifier)
{
    _Static_assert(ROLE_NONE < 64, "each role has a bit");
    char folded[LONGEST_HEADER];
    text_t whole = {folded, 0};
    if (!fold_onto(header, folded, &whole.length) || find_whole(whole).role != ROLE_NONE)
        return false;
    for (size_t length = 1; length < whole.length; length++) {
        size_t rest = whole.length - length;
        bool leads = roles & FID_BIT(find_whole(text_after(whole, length)).role);
        if (!leads && !(roles & FID_BIT(find_whole((text_t){folded, rest}).role)))
            continue;
        memcpy(qualifier->letters, leads ? folded : folded + rest, length);
        qualifier->length = length;
        return true;
    }
    return false;
}

bool headers_match(text_t a, text_t b)
{
    for (;;) {
        int c = fold(&a);
        if (c != fold(&b))
            return false;
        if (c == END_OF_HEADER)
            return true;
    }
}

bool header_is_among(text_t header, const char *const *names)
{
    while (*names && !headers_match(header, text_of(*names)))
        names++;
    return *names != NULL;
}

bool header_mentions(text_t header, const char *words)
{
    char folded[LONGEST_HEADER];
    size_t length = 0;
    (void)fold_onto(header, folded, &length); /* its start will do */
    for (text_t rest = text_of(words); rest.bytes;) {
        text_t word = text_take(&rest, ' ');
        if (memmem(folded, length, word.bytes, word.length))
            return true;
    }
    return false;
}
