#include "groups.h"

#include "method/methods.h"
#include "resolve.h"
#include "study.h"
#include "summary/summaries.h"
#include "support/gather.h"

enum { MOST_BATCHES = 64 };

typedef struct {
    fid_status_t status;
    fid_error_t error;
} outcome_t;

typedef struct {
    fid_analysis_t *analysis;
    const fid_study_t *whole;
    const fid_sample_t *table;
    size_t *members; /* the rows in use, group after group */
    size_t *ends;    /* of each group's members */
    outcome_t *outcomes;
} grouping_t;

typedef struct {
    const size_t *rows;
    size_t count;
} members_t;

static void sort_members(const grouping_t *grouping)
{
    fid_analysis_t *analysis = grouping->analysis;
    const uint8_t *skipped = analysis->statistics.skipped;
    for (size_t group = 0; group < analysis->group_count; group++)
        analysis->groups[group] =
            (fid_summary_t){.pi0 = {NAN, NAN, NAN}, .null_mean = NAN, .null_sd = NAN};
    for (size_t row = 0; row < grouping->table->rows; row++) {
        if (analysis->group_of[row] != FID_NO_GROUP) {
            analysis->groups[analysis->group_of[row]].n++;
            analysis->groups[analysis->group_of[row]].n_used += !skipped[row];
        }
    }
    for (size_t group = 0, start = 0; group < analysis->group_count; group++) {
        grouping->ends[group] = start;
        start += analysis->groups[group].n_used;
    }
    for (size_t row = 0; row < grouping->table->rows; row++) {
        if (!skipped[row])
            grouping->members[grouping->ends[analysis->group_of[row]]++] = row;
        for (int score = 0; skipped[row] && score < FID_SCORE_COUNT; score++)
            if (analysis->scores.of[score])
                analysis->scores.of[score][row] = NAN;
    }
}

static fid_column_t gather_column(fid_column_t column, members_t members, fid_arena_t *arena)
{
    return fid_column_gather(column, members.rows, members.count, arena);
}

static double *gather(const double *values, members_t members, fid_arena_t *arena)
{
    return (double *)gather_column((fid_column_t){values, false}, members, arena).values;
}

static void scatter(const double *gathered, members_t members, double *values)
{
    for (size_t i = 0; gathered && i < members.count; i++)
        values[members.rows[i]] = gathered[i];
}

static fid_sample_t gather_sample(const fid_sample_t *table, members_t members, fid_arena_t *arena)
{
    fid_sample_t sample = {.rows = members.count, .z = gather(table->z, members, arena)};
    sample.position =
        table->position == table->z ? sample.z : gather(table->position, members, arena);
    sample.df = gather_column(table->df, members, arena);
    sample.weight = gather_column(table->weight, members, arena);
    sample.given_lfdr = gather_column(table->given_lfdr, members, arena);
    sample.estimate = gather_column(table->estimate, members, arena);
    sample.se = gather_column(table->se, members, arena);
    sample.null_value = gather_column(table->null_value, members, arena);
    sample.row_df = gather_column(table->row_df, members, arena);
    sample.table_rows = members.rows;
    return sample;
}

static size_t table_row(members_t members, size_t row)
{
    return row == FID_NOWHERE ? row : members.rows[row];
}

static fid_status_t study_group(const grouping_t *grouping, size_t group, members_t members,
                                const fid_work_t *work)
{
    fid_analysis_t *analysis = grouping->analysis;
    fid_warnings_t warnings = {.arena = work->kept};
    fid_study_t study = *grouping->whole;
    study.work = work;
    study.warnings = &warnings;
    study.summary = &analysis->groups[group];
    FID_TRY(fid_work_time(work));
    if (members.count == 0)
        return fid_summaries_write(&study);
    fid_plan_t own_plan;
    if (analysis->plan.fits) {
        own_plan = analysis->plan;
        fid_plan_adopt(&own_plan, &analysis->plan.fits[group]);
        study.plan = &own_plan;
    }
    fid_sample_t sample = gather_sample(grouping->table, members, work->scratch);
    FID_TRY(fid_method_scores(study.plan, sample.rows, work->scratch, &study.scores));
    fid_sample_measure(&sample, &analysis->plan.kernel);
    FID_TRY(fid_study(&study, &sample));
    for (int score = 0; score < FID_SCORE_COUNT; score++)
        scatter(study.scores.of[score], members, analysis->scores.of[score]);
    if (!isnan(study.summary->null_sd))
        scatter(sample.z, members, analysis->statistics.z);
    for (size_t w = 0; w < warnings.count; w++)
        warnings.items[w].row = table_row(members, warnings.items[w].row);
    study.summary->warning_count = warnings.count;
    study.summary->warnings = warnings.items;
    return fid_work_time(work);
}

static void study_batch(void *argument, size_t batch)
{
    const grouping_t *grouping = argument;
    fid_analysis_t *analysis = grouping->analysis;
    outcome_t *outcome = &grouping->outcomes[batch];
    fid_arena_t scratch = {.host = &analysis->host};
    fid_work_t work = {&analysis->host, &scratch, &analysis->batches[batch], &outcome->error};
    size_t end = analysis->group_count * (batch + 1) / analysis->batch_count;
    *outcome = (outcome_t){.error.row = FID_NOWHERE};
    for (size_t group = analysis->group_count * batch / analysis->batch_count;
         group < end && outcome->status == FID_OK; group++) {
        size_t count = analysis->groups[group].n_used;
        members_t members = {grouping->members + grouping->ends[group] - count, count};
        outcome->status = study_group(grouping, group, members, &work);
        outcome->error.group = group;
        outcome->error.row = table_row(members, outcome->error.row);
        fid_arena_free(&scratch);
    }
}

fid_status_t fid_study_groups(fid_analysis_t *analysis, const fid_study_t *whole,
                              const fid_sample_t *table)
{
    const fid_work_t *work = whole->work;
    size_t batches = fid_min_size(analysis->group_count, MOST_BATCHES);
    analysis->groups = FID_TAKE(work->kept, fid_summary_t, analysis->group_count);
    analysis->batches = FID_TAKE(work->kept, fid_arena_t, batches);
    grouping_t grouping = {analysis,
                           whole,
                           table,
                           FID_TAKE(work->scratch, size_t, table->used),
                           FID_TAKE(work->scratch, size_t, analysis->group_count),
                           FID_TAKE(work->scratch, outcome_t, batches)};
    FID_TRY(fid_work_memory(work));
    for (; analysis->batch_count < batches; analysis->batch_count++)
        analysis->batches[analysis->batch_count] = (fid_arena_t){.host = &analysis->host};
    sort_members(&grouping);
    fid_host_parallel(work->host, batches, study_batch, &grouping);
    for (size_t batch = 0; batch < batches; batch++) {
        if (grouping.outcomes[batch].status != FID_OK) {
            *work->error = grouping.outcomes[batch].error;
            return grouping.outcomes[batch].status;
        }
    }
    return FID_OK;
}
