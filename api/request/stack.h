/* A stacked table has several tests for each id, one under another: a variant's and its
 * covariates', or a gene's terms. Pooled, the strong tests would lend their evidence to the others.
 */
#ifndef REQUEST_STACK_H
#define REQUEST_STACK_H

#include "request/roles.h"

/* Sets `stack` to the column of few values that tells repeated ids apart, or to NULL if ids seldom
 * repeat or no column does. Refuses a table in which several do, or only several together. */
bool stack_find(const sheet_t *sheet, const roles_t *roles, column_t **stack);

#endif
