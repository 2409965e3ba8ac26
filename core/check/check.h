/* A check refuses a table or warns of it. Each has a file of its own. */
#ifndef FID_CHECK_H
#define FID_CHECK_H

#include "score/context.h"

/* Runs for the table or for each group, once the paper's mixture is fitted. */
typedef fid_status_t fid_check_t(const fid_study_t *study);

FID_MUST_USE fid_check_t fid_check_filtering, fid_check_bunching, fid_check_centre, fid_check_ties,
    fid_check_fit;

/* For the check of the centre, which has nothing to add if this returns true. */
bool fid_warn_if_glaring(const fid_study_t *study);

/* These two are of the whole table. The second repeats each of the groups' codes once, so that a
 * caller who reads only the top of a reply misses nothing. */
void fid_check_skipped(const fid_statistics_t *statistics, fid_warnings_t *warnings);
void fid_check_groups(const fid_summary_t *groups, size_t count, fid_warnings_t *warnings);

#endif
