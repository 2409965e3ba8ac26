/* How a table's rows were picked from all the tests that were run. */
#ifndef FID_PRIOR_SELECTION_H
#define FID_PRIOR_SELECTION_H

#include "prior/components.h"

typedef struct {
    double cut; /* the least normal score, towards the alternative; -INFINITY if all were sent */
    fid_alternative_t alternative;
    double unseen; /* how many tests fell short of the cut; NaN if that is not known */
} fid_selection_t;

static inline bool fid_selection_is_whole(const fid_selection_t *selection)
{
    return isinf(selection->cut);
}

/* For each component, the chance that a row with this u and df passes the cut. */
void fid_selection_chances(const fid_selection_t *selection, const fid_components_t *components,
                           double u, double df, double *chances);

#endif
