/* What a form's columns mean: the first plausible sense that the table's witnesses agree with. */
#ifndef FID_FORM_RECONCILE_H
#define FID_FORM_RECONCILE_H

#include "form/hearing.h"

typedef struct {
    const fid_witnesses_t *witnesses;
    fid_columns_t named;
    double null_value; /* that the caller gave, on the scale of the analysis; or NaN */
} fid_case_t;

/* `sense` comes with its plainest meaning, and keeps it if none agrees; `objection` is then the one
 * against it. */
bool fid_reconcile(const fid_case_t *table, fid_sense_t *sense, fid_objection_t *objection);

/* Whether the estimates lie on both sides of the null, and so may give a statistic its sign. Those
 * that do not may be means, shares or anything else. */
bool fid_estimates_have_signs(const fid_witnesses_t *witnesses, const fid_sense_t *sense);

/* The kind of p that an estimate's sign shows, or two-sided. */
fid_alternative_t fid_side_by_signs(const fid_witnesses_t *witnesses, const fid_sense_t *sense,
                                    fid_alternative_t asked);

#endif
