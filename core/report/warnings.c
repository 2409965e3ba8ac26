/* The list of warnings, and those that concern a whole table. */
#include "report/warnings.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { FEW_DF = 6, LONG_TABLE = 2000 };

void fid_warn(fid_warnings_t *warnings, const char *code, size_t row, const char *format, ...)
{
    char text[FID_TEXT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    const char *detail = FID_COPY(warnings->work->kept, char, text, strlen(text) + 1);
    if (detail && warnings->count < FID_MAX_WARNINGS)
        warnings->items[warnings->count++] = (fid_warning_t){code, detail, row};
}

fid_status_t fid_warnings_keep(const fid_warnings_t *warnings, fid_summary_t *summary)
{
    summary->warning_count = warnings->count;
    summary->warnings =
        FID_COPY(warnings->work->kept, fid_warning_t, warnings->items, warnings->count);
    return fid_work_memory(warnings->work);
}

static void review_skipped(const fid_statistics_t *statistics, fid_warnings_t *warnings)
{
    size_t skipped = 0, first = 0;
    for (size_t row = 0; row < statistics->rows; row++)
        skipped += statistics->skipped[row] != 0;
    if (skipped == 0)
        return;
    while (statistics->skipped[first] == 0)
        first++;
    fid_warn(
        warnings, "rows_skipped", first,
        "%zu of %zu rows could not be used (in the first, %s). They keep their place, with empty "
        "results and the reason under `skipped`, and do not affect the other rows.",
        skipped, statistics->rows, fid_skip_reason(statistics->skipped[first]));
}

/* A regression's export has estimate, se and p but no df. If p is larger than the normal's
 * throughout the tail, it came from a t, and treating the rows as normal overstates them. */
static void review_unused_p(const fid_data_t *data, const fid_statistics_t *statistics,
                            fid_warnings_t *warnings)
{
    size_t compared = 0, weaker = 0, example = 0;
    for (size_t row = 0; row < data->rows && compared < 200; row++) {
        double z = fabs(statistics->z[row]),
               p = fid_column_at(data->columns[FID_COLUMN_P], row, NAN);
        if (!(z > 2 && z < 30 && p > 1e-15 && p < 0.5))
            continue;
        compared++;
        if (fid_z_from_p(p, FID_TWO_SIDED) < 0.95 * z && weaker++ == 0)
            example = row;
    }
    if (4 * weaker > 3 * compared)
        fid_warn(warnings, "p_disagrees", example,
                 "The table's own p-values are weaker than estimate / se implies, as they are when "
                 "they come from a t test on few observations. Without its degrees of freedom the "
                 "results here are too confident. Add a `df` column, or name the t statistic "
                 "with `t_column`, and they are solved from p.");
}

/* However large a t on few df is, it is only so much likelier under an effect than under the null.
 * A normal component knows no such bound, and a long table reaches the tail where that shows. */
static void review_few_df(const fid_plan_t *plan, const fid_statistics_t *statistics,
                          fid_warnings_t *warnings)
{
    if (statistics->df.values && statistics->df_span.df_high <= FEW_DF &&
        statistics->rows > LONG_TABLE && !plan->kernel.family->has_df && !plan->fit &&
        plan->method != FID_METHOD_CONFIDENCE)
        fid_warn(warnings, "few_df", FID_NOWHERE, "%s",
                 "With so few degrees of freedom and so many rows, the default model overrates the "
                 "largest t statistics, and more discoveries may be false than `fdr` says. Set "
                 "`family=t`, which models them exactly.");
}

void fid_review_table(const fid_data_t *data, const fid_plan_t *plan,
                      const fid_statistics_t *statistics, fid_warnings_t *warnings)
{
    review_skipped(statistics, warnings);
    review_few_df(plan, statistics, warnings);
    if (plan->source == FID_SOURCE_ESTIMATE_SE && !statistics->df.values &&
        data->columns[FID_COLUMN_P].values && plan->choices.null_value == 0)
        review_unused_p(data, statistics, warnings);
}

/* Each code once, so that a caller who reads only the top of a reply misses nothing. */
void fid_review_groups(const fid_summary_t *groups, size_t count, fid_warnings_t *warnings)
{
    const fid_warning_t *first[FID_MAX_WARNINGS];
    size_t affected[FID_MAX_WARNINGS] = {0}, codes = 0;
    for (size_t group = 0; group < count; group++) {
        for (size_t w = 0; w < groups[group].warning_count; w++) {
            size_t c = 0;
            while (c < codes && strcmp(first[c]->code, groups[group].warnings[w].code) != 0)
                c++;
            if (c == codes)
                first[codes++] = &groups[group].warnings[w];
            affected[c]++;
        }
    }
    for (size_t c = 0; c < codes; c++)
        fid_warn(warnings, first[c]->code, first[c]->row,
                 "In %zu of %zu groups; in the first of them: %s", affected[c], count,
                 first[c]->detail);
}
