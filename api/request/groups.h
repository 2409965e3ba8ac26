/* What names the rows and what divides them: the id, the groups and the kept columns. */
#ifndef REQUEST_GROUPS_H
#define REQUEST_GROUPS_H

#include "request/listed.h"
#include "request/options.h"
#include "request/roles.h"

/* A zeroed one may be freed. */
typedef struct {
    buffer_t group_of_row; /* uint32_t */
    distinct_t labels;
    bool is_stacked; /* the groups were not asked for: they tell repeated ids apart */
    column_t joined; /* the labels of groups that come from several columns */
    buffer_t joined_header;
    listed_t kept; /* for the reply to repeat */
} groups_t;

/* Fills ROLE_ID and ROLE_GROUP where no option has, once the other columns have their roles. */
bool groups_choose_columns(groups_t *groups, sheet_t *sheet, const settings_t *settings,
                           roles_t *roles);

/* Sets `group` and `groups` in `data`, whose rows are counted. */
bool groups_number(groups_t *groups, const sheet_t *sheet, const roles_t *roles, fid_data_t *data);

label_t groups_label(const groups_t *groups, size_t group);
void groups_free(groups_t *groups, scope_t *scope);

#endif
