/* Which form a table has, and in which sense. */
#ifndef FID_FORM_CHOICE_H
#define FID_FORM_CHOICE_H

#include "form/hearing.h"

typedef struct {
    fid_sense_t sense;
    fid_columns_t present;
    fid_columns_t witness; /* the chief one that agreed, if any did */
    bool may_be_ratios;    /* the estimates are all positive, and nothing shows what they are */

    /* Why a form that would have said more was passed over; at most one is set. */
    fid_objection_t objection;
    bool has_one_sign, has_gaps;
    fid_sense_t passed_over;
} fid_choice_t;

FID_MUST_USE fid_status_t fid_choose_form(const fid_data_t *data, const fid_options_t *options,
                                          bool needs_effects, fid_choice_t *choice,
                                          fid_error_t *error);

#endif
