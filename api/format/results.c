#include "format/results.h"

void batch_start(row_batch_t *batch, size_t first, size_t count)
{
    batch->first = first;
    batch->count = 0;
    batch->end = first + count;
}

bool batch_next(row_batch_t *batch, const results_t *results, const row_member_t *members,
                size_t count)
{
    batch->first += batch->count;
    batch->count = batch->end - batch->first < BATCH_ROWS ? batch->end - batch->first : BATCH_ROWS;
    double *columns[FID_FIELD_COUNT] = {NULL};
    bool has_fields = false;
    for (const row_member_t *member = members; member < members + count; member++)
        if (member->kind <= MEMBER_BOOLEAN) {
            columns[member->field] = batch->values[member->field];
            has_fields = true;
        }
    if (batch->count && has_fields)
        fid_analysis_rows(results->analysis, batch->first, batch->count, columns);
    return batch->count > 0;
}

size_t member_name_bytes(const row_member_t *member)
{
    label_t name = label_of_string(member->name);
    size_t bytes = label_width(name) + strlen(",:");
    return bytes > SHORT_KEY_BYTES ? bytes : SHORT_KEY_BYTES;
}

size_t member_value_bytes(const row_member_t *member)
{
    if (member->kind == MEMBER_REASON)
        return LONGEST_REASON + strlen("\"\",");
    return (member->column ? member->column->labels.widest : NUMBER_SIZE) + 1;
}
