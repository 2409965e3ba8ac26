/* The warnings that concern a whole table. */
#include "check/check.h"

#include <string.h>

void fid_check_skipped(const fid_statistics_t *statistics, fid_warnings_t *warnings)
{
    size_t skipped = 0, first = 0;
    for (size_t row = 0; row < statistics->rows; row++)
        skipped += fid_is_unusable(statistics->skipped[row]);
    if (skipped == 0)
        return;
    while (!fid_is_unusable(statistics->skipped[first]))
        first++;
    fid_warn(
        warnings, "rows_skipped", first,
        "%zu of %zu rows could not be used (in the first, %s). They keep their place, with empty "
        "results and the reason under `skipped`, and do not affect the other rows.",
        skipped, statistics->rows, fid_skip_reason(statistics->skipped[first]));
}

static const fid_warning_t *find_code(const fid_warning_t *warnings, size_t count, const char *code)
{
    for (size_t w = 0; w < count; w++)
        if (strcmp(warnings[w].code, code) == 0)
            return &warnings[w];
    return NULL;
}

void fid_check_groups(const fid_summary_t *groups, size_t count, fid_warnings_t *warnings)
{
    for (size_t group = 0; group < count && !warnings->arena->failed; group++) {
        for (size_t w = 0; w < groups[group].warning_count; w++) {
            const fid_warning_t *first = &groups[group].warnings[w];
            if (find_code(warnings->items, warnings->count, first->code))
                continue;
            size_t affected = 0;
            for (const fid_summary_t *other = groups + group; other < groups + count; other++)
                affected += find_code(other->warnings, other->warning_count, first->code) != NULL;
            fid_warn(warnings, first->code, first->row,
                     "In %zu of %zu groups; in the first of them: %s", affected, count,
                     first->detail);
        }
    }
}
