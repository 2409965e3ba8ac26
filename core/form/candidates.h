/* The forms for which a table has the columns. */
#ifndef FID_FORM_CANDIDATES_H
#define FID_FORM_CANDIDATES_H

#include "form/descriptor.h"

enum { FID_MOST_FORMS = 32 };

typedef struct {
    /* The caller sets these three, and zeroes the rest. */
    const fid_data_t *data;
    const fid_options_t *options;
    bool needs_effects;

    fid_columns_t present, offered; /* the second with the columns that others stand for */
    size_t count;
    const fid_form_t *candidates[FID_MOST_FORMS]; /* in order of preference */
} fid_search_t;

/* Finds at least one, or says which column is lacking. */
FID_MUST_USE fid_status_t fid_search_forms(fid_search_t *search, fid_error_t *error);

/* To name the estimate, df or p says which column that is. To name another asks for its form. */
bool fid_search_names(const fid_search_t *search, const fid_form_t *form);

#endif
