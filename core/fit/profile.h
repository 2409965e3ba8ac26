/* Choosing the values of pi0 at which K is worked out. */
#ifndef FID_PROFILE_H
#define FID_PROFILE_H

#include "fit/likelihood_root.h"

/* Nodes stay within this of 0 in logit pi0, which resolves expected LFDRs down to 1e-130. */
#define FID_MAX_LOGIT 300.0

/* And no nearer to each other than this. */
#define FID_MIN_GAP 1e-7

/* The limits of pi0 at this level are always nodes. */
#define FID_USUAL_LEVEL 0.95

typedef struct {
    double root_step, logit_step;   /* the most that one gap spans near the middle */
    double gap_error;               /* most mass of a gap times its change in any LFDR */
    double end_error;               /* the same for the gaps that reach 0 and 1 */
    double end_width;               /* and their most width in pi0 */
    double tolerance;               /* the solver's */
    double limit_error, root_error; /* in the root: at `limit_level`, and at the usual limits */
} fid_resolution_t;

/* Fills in the fit's nodes, mle and limit, in scratch memory. `start` is the locations' weights at
 * the estimate. Unless `whole`, the nodes give only pi0's limits at the usual level. */
FID_MUST_USE fid_status_t fid_profile_trace(const fid_likelihood_t *likelihood, const double *start,
                                            const fid_resolution_t *resolution, bool whole,
                                            fid_fit_t *fit);

#endif
