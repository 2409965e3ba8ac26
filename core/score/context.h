/* One sample under study: what methods, checks and summaries are handed. */
#ifndef FID_CONTEXT_H
#define FID_CONTEXT_H

#include "fit/confidence.h"
#include "fit/mixture.h"
#include "support/warnings.h"

/* The columns that are worked out for every row ahead of time. Fields follow from them on demand.
 */
typedef enum {
    FID_SCORE_NONE,  /* never made */
    FID_SCORE_LIMIT, /* the LFDR at the upper limit of pi0 */
    FID_SCORE_MASS,  /* the method's null mass, unless that is the limit's or 0 */
    FID_SCORE_Q_VALUE,
    FID_SCORE_LFDR_LOWER,
    FID_SCORE_LFDR_UPPER,
    FID_SCORE_SHRUNK, /* in units of the locations */
    FID_SCORE_FIELDS, /* plus a field: what the method has worked out towards that field */
    FID_SCORE_COUNT = FID_SCORE_FIELDS + FID_FIELD_COUNT
} fid_score_t;

_Static_assert(FID_SCORE_COUNT <= 64, "a method names its columns by bits");
#define FID_SCORE_OF(field) FID_BIT(FID_SCORE_FIELDS + FID_FIELD_##field)

/* A column is NULL if the plan has no use for it, and NaN in the rows that are left out. */
typedef struct {
    double *of[FID_SCORE_COUNT];
} fid_scores_t;

typedef struct {
    const fid_plan_t *plan; /* with the sample's own null */
    const fid_data_t *data; /* the whole table; fid_sample_table_row leads there */
    const fid_statistics_t *statistics;
    const fid_sample_t *sample;
    fid_mixture_t *mixture;
    fid_scores_t scores;
    const fid_work_t *work;
    fid_warnings_t *warnings; /* their rows are the sample's */
    fid_summary_t *summary;
    const struct fid_learnt *learnt; /* the prior, if the method has one and it is needed */
    /* For a stored fit, otherwise NULL: the odds, against the null, that a row is a kind of effect
     * that the fit never saw, and the probability that it is. */
    double *novel_odds, *novel_share;
} fid_study_t;

#endif
