/* The roles that a column can have, and the headers by which tools name them. */
#ifndef SHEET_ALIASES_H
#define SHEET_ALIASES_H

#include "base/text.h"

/* The roles up to ROLE_COUNT_OF_ROWS are the core's columns, in the core's order. */
typedef enum {
    ROLE_ESTIMATE = FID_COLUMN_ESTIMATE,
    ROLE_SE = FID_COLUMN_SE,
    ROLE_DF = FID_COLUMN_DF,
    ROLE_T = FID_COLUMN_T,
    ROLE_Z = FID_COLUMN_Z,
    ROLE_P = FID_COLUMN_P,
    ROLE_CHISQ = FID_COLUMN_CHISQ,
    ROLE_COVARIANCE = FID_COLUMN_COVARIANCE,
    ROLE_LFDR = FID_COLUMN_LFDR,
    ROLE_COUNT_OF_ROWS = FID_COLUMN_WEIGHT,
    ROLE_SELECTED = FID_COLUMN_SELECTED,
    ROLE_ODDS_RATIO = FID_COLUMN_KINDS,
    ROLE_VARIANCE,
    ROLE_ID, /* the roles before this hold numbers */
    ROLE_GROUP,
    ROLES,
    /* Headers whose role depends on the other columns. */
    ROLE_STATISTIC = ROLES,
    ROLE_PARAMETER,
    ROLE_NONE
} role_t;

extern const char *const role_names[ROLES];

typedef struct {
    role_t role;
    size_t rank; /* among ids, the lowest is taken */
} alias_t;

/* Before threads start. */
void aliases_init(void);

alias_t alias_find(text_t header);

/* Whether two headers differ only in case, spacing and punctuation. */
bool headers_match(text_t a, text_t b);

static inline bool role_takes_labels(role_t role)
{
    return role == ROLE_ID || role == ROLE_GROUP;
}

#endif
