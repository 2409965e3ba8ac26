/* Cuts a reply's sections into blocks, which are rendered on their own and in any order. */
#ifndef REPLY_REPLY_H
#define REPLY_REPLY_H

#include "reply/section.h"

/* Both complete reply->head. The caller has set the members above `results`. */
bool reply_plan(reply_t *reply, scope_t *scope);
void reply_plan_problem(reply_t *reply);

size_t reply_render(const reply_t *reply, size_t block, char *bytes);
void reply_free(reply_t *reply);

#endif
