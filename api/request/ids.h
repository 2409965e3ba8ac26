/* Which column names the rows. */
#ifndef REQUEST_IDS_H
#define REQUEST_IDS_H

#include "request/roles.h"

/* The column for ROLE_ID where no option names one, or NULL. The other roles are assigned. */
column_t *ids_choose(const sheet_t *sheet, const roles_t *roles);

/* Whether a column holds a model's terms, each so often that they sort rows and do not name them.
 */
bool ids_are_terms(const sheet_t *sheet, const column_t *column);

#endif
