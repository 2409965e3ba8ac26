/* The rows of a reply, as a format writes them: each is a list of members, which are the core's
 * fields and labels such as the id. */
#ifndef FORMAT_RESULTS_H
#define FORMAT_RESULTS_H

#include "base/bounds.h"
#include "base/writer.h"
#include "sheet/column.h"

enum {
    MOST_MEMBERS = FID_FIELD_COUNT + MAX_LISTED_HEADERS + 3, /* id, group and skipped */
    LONGEST_REASON = 120,
    SHORT_KEY_BYTES = FID_FIELD_NAME_SIZE + 4, /* a field's name, with JSON's punctuation */
    BATCH_ROWS = 128
};

typedef enum { MEMBER_NUMBER, MEMBER_BOOLEAN, MEMBER_LABEL, MEMBER_REASON } row_member_kind_t;

typedef struct {
    text_t name;
    row_member_kind_t kind;
    fid_field_t field;      /* of a number or a boolean */
    const column_t *column; /* of a label */
} row_member_t;

typedef struct {
    const fid_analysis_t *analysis;
    size_t rows;
    int digits; /* 0 for as many as read back exactly */
    size_t member_count;
    row_member_t members[MOST_MEMBERS];
} results_t;

/* Results are computed for a few rows at a time, on the stack. */
typedef struct {
    size_t first, count, end;
    double values[FID_FIELD_COUNT][BATCH_ROWS];
} row_batch_t;

void batch_start(row_batch_t *batch, size_t first, size_t count);

/* Moves on to the next rows, and computes these members of them. False if there are none. */
bool batch_next(row_batch_t *batch, const results_t *results, const row_member_t *members,
                size_t count);

/* The most that a member's name takes in any format, and its value; each with its punctuation. */
size_t member_name_bytes(const row_member_t *member);
size_t member_value_bytes(const row_member_t *member);

static inline label_t member_label(const results_t *results, const row_member_t *member, size_t row)
{
    const column_t *column = member->column;
    if (column)
        return labels_get(&column->labels, column->origin == FROM_CONSTANT ? 0 : row);
    const char *reason = fid_analysis_skipped(results->analysis, row);
    return reason ? (label_t){LABEL_PLAIN, {reason, strnlen(reason, LONGEST_REASON)}} : NULL_LABEL;
}

/* A number or a boolean. False, with nothing written, if the row has none. */
static inline bool put_result(writer_t *out, const results_t *results, const row_member_t *member,
                              double value)
{
    if (!isfinite(value))
        return false;
    char *at = out->bytes + out->length;
    if (member->kind == MEMBER_BOOLEAN)
        put_text(out, value != 0 ? text_of("true") : text_of("false"));
    else if (results->digits)
        out->length += (size_t)(number_write_rounded(value, results->digits, at) - at);
    else
        out->length += (size_t)(number_write(value, at) - at);
    return true;
}

#endif
