/* Which column of a sheet has which role: by the `*_column` options, then by the headers. */
#ifndef REQUEST_ROLES_H
#define REQUEST_ROLES_H

#include "sheet/sheet.h"

typedef struct {
    column_t *column[ROLE_NONE]; /* NULL if the role is not filled */
    column_t *rival[ROLE_NONE];  /* a second candidate, which is an error if the role is used */
} roles_t;

bool roles_assign(const sheet_t *sheet, roles_t *roles);

/* Whether an option gave the column one of the roles below `end`. */
bool roles_is_named_as(const sheet_t *sheet, const roles_t *roles, const column_t *column,
                       role_t end);

/* Whether any of the `count` roles in `list` has a column with numbers in it. */
bool roles_have_numbers(const roles_t *roles, const role_t *list, size_t count);

#endif
