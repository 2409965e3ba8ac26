/* What an analysis holds. */
#ifndef FID_ANALYSIS_H
#define FID_ANALYSIS_H

#include "report/warnings.h"
#include "score/scores.h"

enum { FID_MAX_BATCHES = 64 };

struct fid_analysis {
    fid_host_t host;
    fid_arena_t kept; /* holds this struct too */
    fid_plan_t plan;  /* its `locations` and `fit` are the caller's, and not used afterwards */
    fid_statistics_t statistics;
    fid_scores_t scores;
    fid_surface_t from_z, to_z; /* between normal scores and the confidence distribution */
    fid_summary_t whole;

    const uint32_t *group_of;
    size_t group_count;
    fid_summary_t *groups;
    size_t batch_count;
    fid_arena_t *batches; /* groups are studied in batches, each with its own kept memory */
};

/* Studies each group's rows of `table` apart, on all of the host's threads. */
FID_MUST_USE fid_status_t fid_study_groups(fid_analysis_t *analysis, const fid_sample_t *table,
                                           const fid_work_t *work);

#endif
