/* The roles that a column can have, and the headers by which tools name them. */
#ifndef SHEET_ALIASES_H
#define SHEET_ALIASES_H

#include "base/text.h"

/* The first roles are the core's columns, in the core's order. */
typedef enum {
    ROLE_COUNT_OF_ROWS = FID_COLUMN_WEIGHT,
    ROLE_STATISTIC = FID_COLUMN_STATISTIC,
    ROLE_INTERVAL = FID_COLUMN_KINDS, /* both limits in one cell, perhaps after their estimate */
    ROLE_RATE,                        /* which stands for successes, given their trials */
    ROLE_ID,                          /* the roles before this hold numbers */
    ROLE_GROUP,
    ROLE_EXPERIMENT,
    ROLE_ARM,
    ROLES,
    ROLE_PARAMETER = ROLES, /* a header that stands for df or for ids */
    ROLE_NONE
} role_t;

#define ROLE(column) ((role_t)FID_COLUMN_##column)

/* Filled by aliases_init. */
extern const char *role_names[ROLES];

typedef struct {
    role_t role;
    size_t rank;      /* of two columns for one role, the lower is taken */
    role_t qualified; /* what a header such as "OR (95% CI)" is about, or ROLE_NONE */
    double level;     /* of limits, or 0 if the header does not say */
} alias_t;

/* Before threads start. */
void aliases_init(void);

alias_t alias_find(text_t header);

enum { LONGEST_HEADER = 48 };

typedef struct {
    char letters[LONGEST_HEADER]; /* in lower case, without spaces or punctuation */
    size_t length;
} qualifier_t;

/* Whether an unknown header is that of one of `roles`, which are bits, with a qualifier before or
 * after it, as in "holdout_users". */
bool alias_is_within(text_t header, uint64_t roles, qualifier_t *qualifier);

/* Whether two headers differ only in case, spacing and punctuation. */
bool headers_match(text_t a, text_t b);

/* The same for any of `names`, which end with NULL. */
bool header_is_among(text_t header, const char *const *names);

/* Whether a header holds one of `words`, which are in lower case and between spaces. */
bool header_mentions(text_t header, const char *words);

static inline bool role_takes_labels(role_t role)
{
    return role >= ROLE_ID && role < ROLES;
}

#endif
