/* Experiments and their arms: which row is each one's control, or which rows share one. */
#ifndef REQUEST_ARMS_H
#define REQUEST_ARMS_H

#include "request/options.h"
#include "request/roles.h"

/* Fills ROLE_ARM if the table has one row an arm, and ROLE_EXPERIMENT if it has arms at all. */
bool arms_choose_columns(const sheet_t *sheet, const settings_t *settings, roles_t *roles);

/* The lower, the surer that a header names experiments; SIZE_MAX if it does not. */
size_t arms_rank_as_experiment(text_t header);

/* Once ids are chosen: where only one of the id and the experiment is known, it is both. */
void arms_settle_experiment(const sheet_t *sheet, roles_t *roles);

/* Sets `control_row` or `control_id` in `data`, whose groups are numbered. */
bool arms_pair(buffer_t *controls, const sheet_t *sheet, const settings_t *settings,
               const roles_t *roles, fid_data_t *data);

#endif
