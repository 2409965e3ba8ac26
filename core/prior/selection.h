/* What a cut does to the prior's components. */
#ifndef FID_PRIOR_SELECTION_H
#define FID_PRIOR_SELECTION_H

#include "input/cut.h"
#include "prior/components.h"

/* For each component, the chance that a row with this u and df passes the cut. */
void fid_selection_chances(const fid_cut_t *cut, const fid_components_t *components, double u,
                           double df, double *chances);

#endif
