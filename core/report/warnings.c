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

void fid_review_table(const fid_plan_t *plan, const fid_statistics_t *statistics,
                      fid_warnings_t *warnings)
{
    review_skipped(statistics, warnings);
    review_few_df(plan, statistics, warnings);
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
