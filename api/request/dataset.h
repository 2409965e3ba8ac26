/* A sheet as the core takes it, and the way back from the core's rows and groups to the request. */
#ifndef REQUEST_DATASET_H
#define REQUEST_DATASET_H

#include "request/groups.h"
#include "request/values.h"

/* A zeroed one may be freed. */
typedef struct {
    sheet_t *sheet;
    const settings_t *settings;
    roles_t roles;
    fid_data_t data;
    buffer_t converted; /* column_t: copies for the roles whose column was kept in the other form */
    values_t values;
    groups_t groups;
    buffer_t controls;   /* uint32_t */
    const char *lacking; /* the role for want of which the request was refused, or NULL */
} dataset_t;

/* Gives the columns their roles and finds their shape. */
bool dataset_open(dataset_t *dataset, sheet_t *sheet, const settings_t *settings);

/* Checks the columns, and completes `data`. */
bool dataset_complete(dataset_t *dataset, const fid_options_t *options);
void dataset_free(dataset_t *dataset);

/* The id or the group of a row. The role must be filled. */
static inline label_t dataset_label(const dataset_t *dataset, role_t role, size_t row)
{
    const column_t *column = dataset->roles.column[role];
    return labels_get(&column->labels, column->origin == FROM_CONSTANT ? 0 : row);
}

static inline label_t dataset_group_label(const dataset_t *dataset, size_t group)
{
    return groups_label(&dataset->groups, group);
}

/* Refuses the request for an error of the core's, at its place in the body. */
bool dataset_refuse(dataset_t *dataset, const fid_error_t *error);

#endif
