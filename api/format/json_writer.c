#include "format/json_writer.h"

/* A copy of fixed size is quicker, and a row's bound has room for it. */
typedef struct {
    char bytes[SHORT_KEY_BYTES];
    size_t length; /* 0 if the key does not fit */
} short_key_t;

static void put_name(writer_t *out, const results_t *results, size_t member)
{
    put_char(out, member ? ',' : '{');
    put_string(out, results->members[member].name);
    put_char(out, ':');
}

static inline void put_value(writer_t *out, const results_t *results, const row_member_t *member,
                             const row_batch_t *batch, size_t i)
{
    if (member->kind > MEMBER_BOOLEAN)
        put_json_label(out, member_label(results, member, batch->first + i));
    else if (!put_result(out, results, member, batch->values[member->field][i]))
        put(out, "null");
}

static void put_record(writer_t *out, const results_t *results, const short_key_t *keys,
                       const row_batch_t *batch, size_t i)
{
    for (size_t m = 0; m < results->member_count; m++) {
        const row_member_t *member = &results->members[m];
        if (member->kind == MEMBER_REASON &&
            !fid_analysis_skipped(results->analysis, batch->first + i))
            break;
        memcpy(out->bytes + out->length, keys[m].bytes, sizeof keys[m].bytes);
        out->length += keys[m].length;
        if (!keys[m].length)
            put_name(out, results, m);
        put_value(out, results, member, batch, i);
    }
    put_char(out, '}');
}

void write_json_records(const results_t *results, size_t first, size_t count, writer_t *out)
{
    short_key_t keys[MOST_MEMBERS] = {0};
    for (size_t m = 0; m < results->member_count; m++) {
        writer_t key = {.bytes = keys[m].bytes};
        if (member_name_bytes(&results->members[m]) == SHORT_KEY_BYTES)
            put_name(&key, results, m);
        keys[m].length = key.length;
    }
    if (first == 0)
        put(out, ",\"rows\":");
    row_batch_t batch;
    batch_start(&batch, first, count);
    while (batch_next(&batch, results, results->members, results->member_count))
        for (size_t i = 0; i < batch.count; i++) {
            put_char(out, batch.first + i ? ',' : '[');
            put_record(out, results, keys, &batch, i);
        }
    if (first + count == results->rows)
        put(out, "]}\n");
}

void write_json_column(const results_t *results, size_t member, size_t first, size_t count,
                       writer_t *out)
{
    if (first == 0) {
        put(out, member ? "" : ",\"columns\":");
        put_name(out, results, member);
    }
    row_batch_t batch;
    batch_start(&batch, first, count);
    while (batch_next(&batch, results, &results->members[member], 1))
        for (size_t i = 0; i < batch.count; i++) {
            put_char(out, batch.first + i ? ',' : '[');
            put_value(out, results, &results->members[member], &batch, i);
        }
    if (first + count == results->rows)
        put(out, member + 1 == results->member_count ? "]}}\n" : "]");
}
