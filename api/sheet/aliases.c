#include "sheet/aliases.h"

#include <stdlib.h>

const char *const role_names[ROLES] = {[ROLE_ESTIMATE] = "estimate",
                                       [ROLE_SE] = "se",
                                       [ROLE_DF] = "df",
                                       [ROLE_T] = "t",
                                       [ROLE_Z] = "z",
                                       [ROLE_P] = "p",
                                       [ROLE_CHISQ] = "chisq",
                                       [ROLE_COVARIANCE] = "covariance",
                                       [ROLE_LFDR] = "lfdr",
                                       [ROLE_COUNT_OF_ROWS] = "count",
                                       [ROLE_SELECTED] = "selected",
                                       [ROLE_ODDS_RATIO] = "odds_ratio",
                                       [ROLE_VARIANCE] = "variance",
                                       [ROLE_ID] = "id",
                                       [ROLE_GROUP] = "group"};

/* Whole headers, in the form that `fold` gives. No part of a header ever matches, which is why an
 * adjusted p (padj, adj.P.Val, FDR) is never taken for a p. The last id is the empty header. */
// NOLINTBEGIN(bugprone-suspicious-missing-comma)
static const char *const spellings[ROLE_NONE] = {
    [ROLE_ESTIMATE] = "estimate estimates est effect effectsize effectestimate beta betahat coef "
                      "coefficient logfc log2fc log2foldchange logfoldchange lfc yi logor "
                      "logoddsratio loghr",
    [ROLE_SE] = "se stderr stderror standarderror standarderrors sei lfcse sebeta sebetahat betase "
                "logorse selogor secoef bse",
    [ROLE_DF] = "df dof degreesoffreedom dftotal dfresidual dfresid dferror",
    [ROLE_T] = "t tstat tstatistic tvalue tval tscore tratio",
    [ROLE_Z] = "z zstat zstatistic zvalue zval zscore zscores zratio",
    [ROLE_P] = "p pvalue pvalues pval pvals rawp pwald p>t p>z pr>t pr>z",
    [ROLE_CHISQ] = "chisq chi2 chisquare chisquared",
    [ROLE_COVARIANCE] = "covariance",
    [ROLE_LFDR] = "lfdr localfdr",
    [ROLE_COUNT_OF_ROWS] = "count",
    [ROLE_SELECTED] = "selected",
    [ROLE_ODDS_RATIO] = "oddsratio or hazardratio",
    [ROLE_VARIANCE] = "variance vi samplingvariance",
    [ROLE_ID] =
        "id rsid snp snpid markername marker variantid geneid gene probeid probe featureid "
        "feature term study slab name label row rownames rowname symbol genesymbol genename "
        "experimentid experiment index unnamed0 ",
    [ROLE_GROUP] = "group",
    [ROLE_STATISTIC] = "stat statistic teststatistic teststat",
    [ROLE_PARAMETER] = "parameter"};
// NOLINTEND(bugprone-suspicious-missing-comma)

enum { LONGEST_ALIAS = 24, MOST_ALIASES = 160, END_OF_HEADER = -1 };

typedef struct {
    char spelling[LONGEST_ALIAS];
    alias_t alias;
} entry_t;

/* The spellings, sorted once for bsearch. */
static entry_t entries[MOST_ALIASES];
static size_t entry_count;

static int compare_entries(const void *a, const void *b)
{
    return strcmp(((const entry_t *)a)->spelling, ((const entry_t *)b)->spelling);
}

void aliases_init(void)
{
    entry_count = 0;
    for (role_t role = 0; role < ROLE_NONE; role++)
        for (text_t rest = text_of(spellings[role]); rest.bytes; entry_count++) {
            text_t spelling = text_take(&rest, ' ');
            entries[entry_count] = (entry_t){.alias = {role, entry_count}};
            memcpy(entries[entry_count].spelling, spelling.bytes, spelling.length);
        }
    qsort(entries, entry_count, sizeof *entries, compare_entries);
}

/* Takes the next byte that matters off a header, in lower case. */
static int fold(text_t *header)
{
    while (header->length) {
        unsigned char c = (unsigned char)header->bytes[0];
        bool is_wide_space = text_opens_with(*header, "\u00A0");
        *header = text_after(*header, is_wide_space ? 2 : 1);
        if (c >= 'A' && c <= 'Z')
            return c - 'A' + 'a';
        if ((c >= 'a' && c <= 'z') || !(is_wide_space || strchr(" \r\n._-()|#:", c)))
            return c;
    }
    return END_OF_HEADER;
}

alias_t alias_find(text_t header)
{
    const alias_t none = {ROLE_NONE, 0};
    entry_t key = {.alias = none};
    size_t length = 0;
    for (int c = fold(&header); c != END_OF_HEADER; c = fold(&header)) {
        if (length + 1 == LONGEST_ALIAS)
            return none;
        key.spelling[length++] = (char)c;
    }
    const entry_t *found = bsearch(&key, entries, entry_count, sizeof key, compare_entries);
    return found ? found->alias : none;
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
