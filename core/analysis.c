/* The library's front door: columns -> statistics -> a study for the table or for each group. */
#include "analysis.h"

#include "sets/block.h"
#include "study.h"

/* The most rows whose analysis, in a normal family, takes about a millisecond. */
enum { QUICK_ROWS = 200, QUICK_LOCATIONS = 4 };

static fid_sample_t table_of(const fid_data_t *data, const fid_analysis_t *analysis)
{
    const fid_statistics_t *statistics = &analysis->statistics;
    fid_sample_t table = {.rows = data->rows,
                          .z = statistics->z,
                          .position = statistics->position,
                          .df = analysis->plan.kernel.family->has_df ? statistics->df
                                                                     : (fid_column_t){0},
                          .weight = data->columns[FID_COLUMN_WEIGHT],
                          .given_lfdr = data->columns[FID_COLUMN_LFDR]};
    fid_sample_measure(&table, &analysis->plan.kernel);
    return table;
}

static fid_status_t run(fid_analysis_t *analysis, const fid_data_t *data, const fid_work_t *work)
{
    const fid_plan_t *plan = &analysis->plan;
    FID_TRY(fid_statistics_make(data, &plan->reading, &plan->kernel, work, &analysis->statistics));
    fid_sample_t table = table_of(data, analysis);
    if (table.used == 0)
        return FID_FAIL_AT(work->error, FID_NO_ROWS, NULL, 0,
                           "No row can be used; in the first, %s.",
                           fid_analysis_skipped(analysis, 0));
    analysis->whole = (fid_summary_t){.n = data->rows,
                                      .n_used = table.used,
                                      .pi0 = {NAN, NAN, NAN},
                                      .null_mean = plan->null_mean,
                                      .null_sd = plan->null_sd};
    FID_TRY(fid_scores_init(&analysis->scores, plan, data->rows, work->kept));
    fid_warnings_t warnings = {.work = work};
    fid_review_table(plan, &analysis->statistics, &warnings);
    if (data->group) {
        FID_TRY(fid_study_groups(analysis, &table, work));
        fid_review_groups(analysis->groups, analysis->group_count, &warnings);
    } else {
        FID_TRY(fid_study(plan, &table, &analysis->scores, &warnings, &analysis->whole));
    }
    FID_TRY(fid_block_tabulate(analysis, work));
    return fid_warnings_keep(&warnings, &analysis->whole);
}

static fid_analysis_t *create(const fid_data_t *data, const fid_plan_t *plan,
                              const fid_host_t *host)
{
    fid_arena_t kept = {.host = host};
    fid_analysis_t *analysis = FID_ZEROED(&kept, fid_analysis_t, 1);
    if (!analysis)
        return NULL;
    analysis->host = host ? *host : (fid_host_t){0};
    analysis->kept = kept;
    analysis->kept.host = &analysis->host;
    analysis->plan = *plan;
    analysis->group_of = data->group;
    analysis->group_count = data->group ? data->groups : 0;
    return analysis;
}

static fid_status_t analyse(const fid_data_t *data, const fid_options_t *options,
                            const fid_host_t *host, fid_analysis_t **analysis, fid_error_t *error)
{
    fid_plan_t plan;
    FID_TRY(fid_plan_make(data, options, &plan, error));
    *analysis = create(data, &plan, host);
    if (!*analysis)
        return FID_NO_MEMORY;
    fid_arena_t scratch = {.host = host};
    fid_status_t status =
        run(*analysis, data, &(fid_work_t){host, &scratch, &(*analysis)->kept, error});
    fid_arena_free(&scratch);
    return status;
}

fid_status_t fid_analyse(const fid_data_t *data, const fid_options_t *options,
                         const fid_host_t *host, fid_analysis_t **analysis, fid_error_t *error)
{
    *analysis = NULL;
    error->subject = NULL;
    error->row = error->group = FID_NOWHERE;
    error->detail[0] = '\0';
    fid_status_t status = analyse(data, options, host, analysis, error);
    if (status == FID_NO_MEMORY || status == FID_CANCELLED)
        fid_error_set(error, NULL, FID_NOWHERE, "%s",
                      status == FID_NO_MEMORY ? "There was not enough memory."
                                              : "The analysis was cancelled.");
    if (status != FID_OK) {
        fid_analysis_free(*analysis);
        *analysis = NULL;
    }
    return error->status = status;
}

void fid_analysis_free(fid_analysis_t *analysis)
{
    if (!analysis)
        return;
    for (size_t batch = 0; batch < analysis->batch_count; batch++)
        fid_arena_free(&analysis->batches[batch]);
    fid_host_t host = analysis->host; /* copies, since the arena holds the originals */
    fid_arena_t kept = analysis->kept;
    kept.host = &host;
    fid_arena_free(&kept);
}

bool fid_is_quick(const fid_data_t *data, const fid_options_t *options)
{
    fid_plan_t plan;
    fid_error_t error;
    if (data->rows > QUICK_ROWS || data->group)
        return false;
    if (fid_plan_make(data, options, &plan, &error) != FID_OK)
        return true;
    return !plan.kernel.family->has_df && plan.kernel.p_max >= 1 && plan.draws == 0 &&
           !plan.bootstrap && plan.free_locations == 0 && plan.locations.count <= QUICK_LOCATIONS &&
           !data->columns[FID_COLUMN_WEIGHT].values;
}

const fid_choices_t *fid_analysis_choices(const fid_analysis_t *analysis)
{
    return &analysis->plan.choices;
}

const fid_summary_t *fid_analysis_summary(const fid_analysis_t *analysis)
{
    return &analysis->whole;
}

const fid_summary_t *fid_analysis_group(const fid_analysis_t *analysis, size_t group)
{
    return group < analysis->group_count ? &analysis->groups[group] : NULL;
}

const char *fid_analysis_skipped(const fid_analysis_t *analysis, size_t row)
{
    return fid_skip_reason(analysis->statistics.skipped[row]);
}
