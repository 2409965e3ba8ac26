#include "reply/rows.h"

/* Results are computed for this many rows at a time, on the stack. */
enum { BATCH_ROWS = 128, LONGEST_REASON = 120 };

typedef struct {
    size_t first, count;
    bool is_boolean[FID_FIELD_COUNT];
    double values[FID_FIELD_COUNT][BATCH_ROWS];
} row_batch_t;

static const char *member_name(int member)
{
    static const char *const others[] = {"id", "group", "skipped"};
    return member < FID_FIELD_COUNT ? fid_field_name((fid_field_t)member)
                                    : others[member - FID_FIELD_COUNT];
}

void rows_choose_members(reply_t *reply)
{
    const field_list_t *asked = &reply->settings->fields;
    const fid_summary_t *summary = fid_analysis_summary(reply->analysis);
    fid_fields_t unplaced = fid_analysis_choices(reply->analysis)->fields;
    if (reply->dataset->roles.column[ROLE_ID])
        reply->members[reply->member_count++] = MEMBER_ID;
    if (reply->dataset->roles.column[ROLE_GROUP])
        reply->members[reply->member_count++] = MEMBER_GROUP;
    for (size_t i = 0; i < asked->count + FID_FIELD_COUNT; i++) {
        int field = i < asked->count ? (int)asked->order[i] : (int)(i - asked->count);
        if (unplaced & FID_BIT(field))
            reply->members[reply->member_count++] = field;
        unplaced &= ~FID_BIT(field);
    }
    if (summary->n_used < summary->n)
        reply->members[reply->member_count++] = MEMBER_SKIPPED;
}

static role_t role_of(int member)
{
    return member == MEMBER_ID ? ROLE_ID : ROLE_GROUP;
}

size_t rows_member_bytes(const reply_t *reply, int member)
{
    if (member < FID_FIELD_COUNT)
        return NUMBER_SIZE + 1;
    if (member == MEMBER_SKIPPED)
        return LONGEST_REASON + strlen("\"\",");
    return reply->dataset->roles.column[role_of(member)]->labels.widest + 1;
}

/* Moves on to the next rows below `end`. False if there are none. */
static bool next_batch(const reply_t *reply, const int *members, size_t member_count, size_t end,
                       row_batch_t *batch)
{
    batch->first += batch->count;
    batch->count = end - batch->first < BATCH_ROWS ? end - batch->first : BATCH_ROWS;
    double *columns[FID_FIELD_COUNT] = {NULL};
    bool has_fields = false;
    for (size_t i = 0; i < member_count; i++)
        if (members[i] < FID_FIELD_COUNT) {
            columns[members[i]] = batch->values[members[i]];
            batch->is_boolean[members[i]] = fid_field_is_boolean((fid_field_t)members[i]);
            has_fields = true;
        }
    if (batch->count && has_fields)
        fid_analysis_rows(reply->analysis, batch->first, batch->count, columns);
    return batch->count > 0;
}

static void start_batches(row_batch_t *batch, size_t first)
{
    batch->first = first;
    batch->count = 0;
}

/* ---- Values ---- */

void put_json_label(writer_t *out, label_t label)
{
    if (label.kind == LABEL_STRING) {
        put_string(out, label.text);
    } else if (label.kind == LABEL_PLAIN) {
        put_char(out, '"');
        put_text(out, label.text);
        put_char(out, '"');
    } else {
        put_text(out, label.kind == LABEL_NULL ? text_of("null") : label.text);
    }
}

/* A spreadsheet would run these, unless they are plain numbers. */
static bool looks_like_formula(text_t text)
{
    text_t visible = text_trim(text);
    if (!visible.length)
        return false;
    char c = visible.bytes[0];
    double number;
    if (c == '+' || c == '-')
        return number_read(visible.bytes, text_end(visible), &number) != text_end(visible) ||
               !isfinite(number);
    return c == '=' || c == '@' || text.bytes[0] == '\t' || text.bytes[0] == '\r';
}

/* Any separator calls for quotes, since a spreadsheet may split at another than ours. */
static void put_table_label(writer_t *out, text_t text)
{
    bool needs_quotes = false;
    for (size_t i = 0; i < text.length; i++) {
        char c = text.bytes[i];
        needs_quotes |= (unsigned char)c < ' ' || c == '"' || c == ',' || c == ';';
    }
    if (needs_quotes)
        put_char(out, '"');
    if (looks_like_formula(text))
        put_char(out, '\'');
    for (const char *quote; needs_quotes && (quote = memchr(text.bytes, '"', text.length));) {
        put_text(out, text_between(text.bytes, quote + 1));
        put_char(out, '"');
        text = text_between(quote + 1, text_end(text));
    }
    put_text(out, text);
    if (needs_quotes)
        put_char(out, '"');
}

static label_t label_of(const reply_t *reply, int member, size_t row)
{
    if (member != MEMBER_SKIPPED)
        return dataset_label(reply->dataset, role_of(member), row);
    const char *reason = fid_analysis_skipped(reply->analysis, row);
    return reason ? (label_t){LABEL_PLAIN, {reason, strnlen(reason, LONGEST_REASON)}} : NULL_LABEL;
}

/* What is null in JSON is an empty cell in a table. */
static inline void put_member(const reply_t *reply, const row_batch_t *batch, int member, size_t i,
                              writer_t *out)
{
    bool is_json = reply->format == FORMAT_JSON;
    if (member >= FID_FIELD_COUNT) {
        label_t label = label_of(reply, member, batch->first + i);
        if (is_json)
            put_json_label(out, label);
        else
            put_table_label(out, label.text);
        return;
    }
    double value = batch->values[member][i];
    if (batch->is_boolean[member] && !isnan(value))
        put_text(out, value != 0 ? text_of("true") : text_of("false"));
    else if (is_json || isfinite(value))
        put_number(out, value);
}

/* ---- JSON ---- */

typedef struct {
    char bytes[ROWS_KEY_BYTES];
    size_t length;
} row_key_t;

static void put_record(const reply_t *reply, const row_batch_t *batch, const row_key_t *keys,
                       size_t i, writer_t *out)
{
    for (size_t m = 0; m < reply->member_count; m++) {
        int member = reply->members[m];
        if (member == MEMBER_SKIPPED && !fid_analysis_skipped(reply->analysis, batch->first + i))
            break;
        /* A copy of fixed size is quicker, and the row's bound has room for it. */
        memcpy(out->bytes + out->length, keys[m].bytes, sizeof keys[m].bytes);
        out->length += keys[m].length;
        put_member(reply, batch, member, i, out);
    }
    put_char(out, '}');
}

void rows_write_records(const reply_t *reply, const section_t *section, size_t first, size_t count,
                        writer_t *out)
{
    row_key_t keys[MOST_MEMBERS] = {0};
    for (size_t m = 0; m < reply->member_count; m++) {
        writer_t key = {.bytes = keys[m].bytes};
        put_key(&key, m ? ',' : '{', member_name(reply->members[m]));
        keys[m].length = key.length;
    }
    if (first == 0)
        put(out, ",\"rows\":");
    row_batch_t batch;
    start_batches(&batch, first);
    while (next_batch(reply, reply->members, reply->member_count, first + count, &batch))
        for (size_t i = 0; i < batch.count; i++) {
            put_char(out, batch.first + i ? ',' : '[');
            put_record(reply, &batch, keys, i, out);
        }
    if (first + count == section->items)
        put(out, "]}\n");
}

void rows_write_column(const reply_t *reply, const section_t *section, size_t first, size_t count,
                       writer_t *out)
{
    int member = reply->members[section->member];
    if (first == 0) {
        put(out, section->member ? "" : ",\"columns\":");
        put_key(out, section->member ? ',' : '{', member_name(member));
    }
    row_batch_t batch;
    start_batches(&batch, first);
    while (next_batch(reply, &member, 1, first + count, &batch))
        for (size_t i = 0; i < batch.count; i++) {
            put_char(out, batch.first + i ? ',' : '[');
            put_member(reply, &batch, member, i, out);
        }
    if (first + count == section->items)
        put(out, section->member + 1 == reply->member_count ? "]}}\n" : "]");
}

/* ---- Tables ---- */

static char separator_of(const reply_t *reply)
{
    return reply->format == FORMAT_TSV ? '\t' : ',';
}

static void put_line(const reply_t *reply, const row_batch_t *batch, size_t i, writer_t *out)
{
    size_t start = out->length;
    for (size_t m = 0; m < reply->member_count; m++) {
        if (m)
            put_char(out, separator_of(reply));
        put_member(reply, batch, reply->members[m], i, out);
    }
    if (out->length == start)
        put(out, "\"\""); /* readers pass over an empty line */
    put_char(out, '\n');
}

void rows_write_table(const reply_t *reply, const section_t *section, size_t first, size_t count,
                      writer_t *out)
{
    (void)section;
    for (size_t m = 0; first == 0 && m < reply->member_count; m++) {
        put(out, member_name(reply->members[m]));
        put_char(out, (char)(m + 1 < reply->member_count ? separator_of(reply) : '\n'));
    }
    row_batch_t batch;
    start_batches(&batch, first);
    while (next_batch(reply, reply->members, reply->member_count, first + count, &batch))
        for (size_t i = 0; i < batch.count; i++)
            put_line(reply, &batch, i, out);
}

/* The first cell of a line, if there are groups. */
static void put_group_cell(const reply_t *reply, text_t label, writer_t *out)
{
    if (!reply->dataset->data.groups)
        return;
    put_table_label(out, label);
    put_char(out, separator_of(reply));
}

void rows_write_components(const reply_t *reply, const section_t *section, size_t first,
                           size_t count, writer_t *out)
{
    (void)section;
    bool has_groups = reply->dataset->data.groups > 0;
    if (first == 0) {
        put_group_cell(reply, text_of("group"), out);
        put(out, reply->format == FORMAT_TSV ? "location\tweight\n" : "location,weight\n");
    }
    for (size_t group = first; group < first + count; group++) {
        const fid_summary_t *summary = has_groups ? fid_analysis_group(reply->analysis, group)
                                                  : fid_analysis_summary(reply->analysis);
        const fid_value_t *components = fid_value_member(summary->findings, "components");
        const fid_value_t *component = components ? components->first : NULL;
        do { /* a group with no usable row has one line, of empty cells */
            if (has_groups)
                put_group_cell(reply, dataset_group_label(reply->dataset, group).text, out);
            if (component)
                put_number(out, fid_value_number(component, "location"));
            put_char(out, separator_of(reply));
            if (component)
                put_number(out, fid_value_number(component, "weight"));
            put_char(out, '\n');
        } while (component && (component = component->next));
    }
}
