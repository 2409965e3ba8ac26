/* The paper's mixture with its confidence distribution of pi0, whether fresh or stored. */
#ifndef FID_FIT_H
#define FID_FIT_H

#include "support/work.h"

enum {
    FID_MAX_NODES = 1024,
    FID_MAX_KNOTS = 8192,
    FID_MAX_COMPONENTS = 128,
    FID_MAX_SE_CLASSES = 8
};

#define FID_SETTLED_BY_FIT "the stored fit has settled it. Leave it out, or fit again"

/* Where the effects may lie: on the default grid, at known locations, or at fitted ones. */
typedef enum { FID_MODEL_GRID, FID_MODEL_KNOWN, FID_MODEL_FREE } fid_model_t;

typedef struct {
    double logit_pi0;      /* -INFINITY at 0 and INFINITY at 1 */
    double root;           /* signed likelihood root r, so that K(pi0) = Phi(r); finite */
    double slope;          /* dr / d logit_pi0; finite */
    const double *weights; /* of the locations among the real effects; mostly 0, summing to 1 */
} fid_node_t;

/* A rising curve within [0, 1] by [0, 1]. */
typedef struct {
    size_t count;
    const double *x, *y;
} fid_knots_t;

/* What fid_prior_restore needs; it has no weights if the fit was made by one of the paper's
 * methods. */
typedef struct {
    double rows, log_typical_se, lowest_log_se, highest_log_se;
    double se_power, noise, shift, shift_chance;
    double finest, step, large_factor;
    fid_list_t weights;
    fid_list_t class_log_se, class_share;
} fid_stored_prior_t;

typedef struct {
    int version; /* of the format that it was read from */
    fid_family_id_t family;
    fid_alternative_t alternative;
    fid_model_t model;
    fid_kind_t kind;  /* from version 2 */
    double dimension; /* of vectors, or 0 */
    double n;         /* rows fitted, with their counts */
    double null_value, null_mean, null_sd, p_max, limit_level;
    double lowest, highest; /* the range that was fitted */
    fid_list_t locations;
    fid_node_t mle, limit;
    size_t node_count;
    const fid_node_t *nodes; /* from pi0 = 0 to pi0 = 1 */
    fid_knots_t q_by_lfdr, adjusted_by_p;
    double q_floor; /* the least share of its adjusted p-value that a q-value may be; NaN in version
                       1 */
    fid_stored_prior_t prior;
} fid_fit_t;

#endif
