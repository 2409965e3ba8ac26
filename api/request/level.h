/* The level of a table's own limits, where its headers or a column of its own state it. */
#ifndef REQUEST_LEVEL_H
#define REQUEST_LEVEL_H

#include "request/roles.h"

/* Leaves `level` at 0 if nothing states it. Limits of several levels get a flaw. */
bool level_read(const sheet_t *sheet, const roles_t *roles, double *level);

#endif
