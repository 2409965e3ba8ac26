/* Learning the prior from a table: how effects depend on precision, what the rows' errors share,
 * and the weights. */
#ifndef FID_LEARN_H
#define FID_LEARN_H

#include "prior/model.h"

/* The fitted rows' standard errors, beside the typical one. */
typedef struct {
    size_t count;
    double log_se[FID_MAX_SE_CLASSES], share[FID_MAX_SE_CLASSES];
} fid_se_classes_t;

/* A prior, fresh or stored, with the rows that it is to score. It points to scratch memory. */
typedef struct fid_learnt {
    fid_estimates_t estimates;
    fid_extent_t extent;
    fid_prior_model_t model; /* only its prior, if that was stored */
    fid_se_classes_t classes;
    fid_bins_t bins;    /* only their total, if it was stored */
    bool is_whole;      /* the bins are of all the tests */
    bool depends_on_se; /* the table leaves little doubt that effects grow with se */
} fid_learnt_t;

/* Fills in all that follows `estimates`. */
FID_MUST_USE fid_status_t fid_prior_learn(double median_z, const fid_cut_t *cut,
                                          const fid_work_t *work, fid_learnt_t *learnt);

#endif
