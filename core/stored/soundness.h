/* Whether a fit that comes back from outside is one that we could have made. */
#ifndef FID_SOUNDNESS_H
#define FID_SOUNDNESS_H

#include "input/fit.h"

/* What is wrong with it, or NULL. */
const char *fid_fit_fault(const fid_fit_t *fit);

#endif
