/* What an analysis holds, from which any rows' fields can be made. */
#ifndef FID_RESULTS_H
#define FID_RESULTS_H

#include "score/context.h"

struct fid_analysis {
    fid_host_t host;
    fid_arena_t kept; /* holds this struct too */
    fid_plan_t plan;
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

#endif
