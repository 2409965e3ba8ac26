/* What can be wrong with a request's columns, apart from the values that the core judges. */
#ifndef REQUEST_CHECKS_H
#define REQUEST_CHECKS_H

#include "request/roles.h"

/* Whether a role that is filled has one candidate and no flaw. */
bool checks_is_sound(const roles_t *roles, role_t role);

/* These refuse the request, and return false. */
bool checks_refuse_unsound(const sheet_t *sheet, const roles_t *roles, role_t role);
bool checks_refuse_lacking(const sheet_t *sheet, const roles_t *roles, role_t role,
                           const char *advice);

/* Gives a flaw to an se that may be another column's, if no p, statistic or limit can tell. */
void checks_doubt_se(const sheet_t *sheet, const roles_t *roles);

/* These refuse a table that has two readings. */
bool checks_last_row(const sheet_t *sheet, const roles_t *roles);
bool checks_scale(const sheet_t *sheet, const roles_t *roles, fid_scale_t scale);

#endif
