/* The prior's weights under one choice of se_power and noise, and how well that choice does. */
#ifndef FID_MODEL_H
#define FID_MODEL_H

#include "prior/bins.h"
#include "prior/counts.h"
#include "prior/prior.h"
#include "prior/selection.h"

typedef struct {
    fid_prior_t prior;
    fid_counting_t problem; /* in scratch memory; its first rows are the bins' */
    double counts[FID_MAX_COMPONENTS];
    const double *chances; /* [bin][component], of passing the cut; NULL for a whole table */
} fid_prior_model_t;

/* The caller has set the prior's members above `components`. */
FID_MUST_USE fid_status_t fid_prior_model_fit(fid_prior_model_t *model, const fid_bins_t *bins,
                                              const fid_cut_t *cut, double step, double tolerance,
                                              const fid_work_t *work);

/* In a whole table, scales the pseudo-counts for large effects to how many it shows, and refits. */
FID_MUST_USE fid_status_t fid_prior_model_adapt(fid_prior_model_t *model, const fid_bins_t *bins,
                                                double tolerance, const fid_work_t *work);

/* The log density of each row under the prior from the others, summed. */
double fid_prior_model_score(const fid_prior_model_t *model, const fid_bins_t *bins);

#endif
