/* What a caller should know about a finished analysis. */
#ifndef FID_WARNINGS_H
#define FID_WARNINGS_H

#include "fit/mixture.h"

typedef struct {
    size_t count;
    fid_warning_t items[FID_MAX_WARNINGS];
    const fid_work_t *work;
} fid_warnings_t;

/* If memory runs out, fid_warnings_keep says so. */
void fid_warn(fid_warnings_t *warnings, const char *code, size_t row, const char *format, ...)
    __attribute__((format(printf, 4, 5)));

FID_MUST_USE fid_status_t fid_warnings_keep(const fid_warnings_t *warnings, fid_summary_t *summary);

/* The checks of one sample; each has a file of its own. */

typedef struct {
    const fid_plan_t *plan;
    const fid_sample_t *sample;
    fid_mixture_t *mixture;
    const fid_work_t *work;
    fid_warnings_t *warnings;
} fid_review_t;

/* Refuses a table that was visibly filtered, and warns of one that may have been. */
FID_MUST_USE fid_status_t fid_review_filtering(const fid_review_t *review);
FID_MUST_USE fid_status_t fid_review_centre(const fid_review_t *review);
void fid_review_ties(const fid_review_t *review);
void fid_review_fit(const fid_review_t *review, fid_estimate_t pi0);

/* The checks of the whole table. */
void fid_review_table(const fid_plan_t *plan, const fid_statistics_t *statistics,
                      fid_warnings_t *warnings);
void fid_review_groups(const fid_summary_t *groups, size_t count, fid_warnings_t *warnings);

#endif
