/* The library's front door: columns -> statistics -> a study for the table or for each group. */
#include "check/check.h"
#include "groups.h"
#include "method/methods.h"
#include "resolve.h"
#include "study.h"
#include "summary/summaries.h"

static fid_sample_t table_of(const fid_data_t *data, const fid_analysis_t *analysis)
{
    const fid_statistics_t *statistics = &analysis->statistics;
    fid_sample_t table = {.rows = data->rows,
                          .z = statistics->z,
                          .position = statistics->position,
                          .df = analysis->plan.kernel.family->has_df ? statistics->df
                                                                     : (fid_column_t){0},
                          .weight = data->columns[FID_COLUMN_WEIGHT],
                          .given_lfdr = data->columns[FID_COLUMN_LFDR],
                          .estimate = statistics->estimate,
                          .se = statistics->se,
                          .null_value = statistics->null_value,
                          .row_df = statistics->df};
    fid_sample_measure(&table, &analysis->plan.kernel);
    return table;
}

/* As it was typed, if it was; NaN if each group has its own. */
static double reported_null_value(const fid_plan_t *plan, const fid_sample_t *table)
{
    if (isfinite(plan->options.null_value))
        return plan->options.null_value;
    if (!table->null_value.constant)
        return NAN;
    return fid_scale_out(plan->reading.input.scale, fid_sample_null_value(table));
}

static fid_status_t study_table(fid_analysis_t *analysis, const fid_data_t *data,
                                fid_sample_t *table, const fid_work_t *work)
{
    FID_TRY(fid_method_scores(&analysis->plan, data->rows, work->kept, &analysis->scores));
    fid_warnings_t warnings = {.arena = work->kept};
    fid_study_t study = {.plan = &analysis->plan,
                         .data = data,
                         .statistics = &analysis->statistics,
                         .scores = analysis->scores,
                         .work = work,
                         .warnings = &warnings,
                         .summary = &analysis->whole};
    fid_check_skipped(&analysis->statistics, &warnings);
    if (data->group) {
        FID_TRY(fid_study_groups(analysis, &study, table));
        fid_check_groups(analysis->groups, analysis->group_count, &warnings);
        FID_TRY(fid_summaries_write(&study));
    } else {
        FID_TRY(fid_study(&study, table));
    }
    analysis->whole.warning_count = warnings.count;
    analysis->whole.warnings = warnings.items;
    return FID_OK;
}

static fid_status_t run(fid_analysis_t *analysis, const fid_data_t *data,
                        const fid_options_t *options, const fid_work_t *work)
{
    fid_plan_t *plan = &analysis->plan;
    FID_TRY(fid_resolve(data, options, work, plan));
    FID_TRY(fid_statistics_make(data, &plan->reading, &plan->kernel, work, &analysis->statistics));
    fid_sample_t table = table_of(data, analysis);
    if (table.used == 0)
        return FID_FAIL_AT(work->error, FID_NO_ROWS, NULL, 0,
                           "No row can be used; in the first, %s.",
                           fid_analysis_skipped(analysis, 0));
    plan->choices.null_value = reported_null_value(plan, &table);
    analysis->whole = (fid_summary_t){.n = data->rows,
                                      .n_used = table.used,
                                      .pi0 = {NAN, NAN, NAN},
                                      .null_mean = plan->null_mean,
                                      .null_sd = plan->null_sd};
    FID_TRY(study_table(analysis, data, &table, work));
    return fid_block_tabulate(analysis, work);
}

static fid_status_t analyse(const fid_data_t *data, const fid_options_t *options,
                            const fid_host_t *host, fid_analysis_t **made, fid_error_t *error)
{
    fid_arena_t kept = {.host = host}, scratch = {.host = host};
    fid_analysis_t *analysis = *made = FID_ZEROED(&kept, fid_analysis_t, 1);
    if (!analysis)
        return FID_NO_MEMORY;
    analysis->host = host ? *host : (fid_host_t){0};
    analysis->kept = kept;
    analysis->kept.host = &analysis->host;
    analysis->group_of = data->group;
    analysis->group_count = data->group ? data->groups : 0;
    fid_status_t status =
        run(analysis, data, options, &(fid_work_t){host, &scratch, &analysis->kept, error});
    fid_arena_free(&scratch);
    return status;
}

fid_status_t fid_analyse(const fid_data_t *data, const fid_options_t *options,
                         const fid_host_t *host, fid_analysis_t **analysis, fid_error_t *error)
{
    *analysis = NULL;
    error->subject = error->member = NULL;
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
