/* A list of short texts, such as ids, packed end to end. While they have few values, each value is
 * stored once and a label takes one byte. A zeroed list is empty. */
#ifndef SHEET_LABELS_H
#define SHEET_LABELS_H

#include "base/buffer.h"
#include "base/writer.h"

typedef enum {
    LABEL_NULL,
    LABEL_LITERAL, /* a JSON number, true or false, as it was sent */
    LABEL_PLAIN,   /* a string that JSON need not escape */
    LABEL_STRING
} label_kind_t;

typedef struct {
    label_kind_t kind;
    text_t text;
} label_t;

enum { FEW_LABELS = UINT8_MAX };

typedef struct {
    buffer_t bytes;                      /* each stored label's kind, then its text */
    buffer_t ends;                       /* uint32_t */
    size_t widest;                       /* the greatest label_width */
    bool has_many;                       /* then every label is stored, and the rest is not used */
    buffer_t codes;                      /* uint8_t: for each label, which of those stored it is */
    uint8_t slots[2 * (FEW_LABELS + 1)]; /* a hash table of codes plus 1 */
} labels_t;

#define NULL_LABEL ((label_t){LABEL_NULL, {"", 0}})

/* Before threads start. */
void labels_seed(void);

label_t label_of_string(text_t text);

/* It is no longer once written, in any format. */
static inline size_t label_width(label_t label)
{
    return (label.kind == LABEL_STRING ? strlen("\\u0000") : 1) * label.text.length +
           strlen("null");
}

static inline void put_json_label(writer_t *out, label_t label)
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

bool labels_add(labels_t *labels, scope_t *scope, label_t label);
void labels_free(labels_t *labels, scope_t *scope);

/* Whether they are names rather than numbers, as the first value is, or most of the next. */
bool labels_are_words(const labels_t *labels);

static inline size_t labels_count(const labels_t *labels)
{
    return labels->has_many ? labels->ends.length / sizeof(uint32_t) : labels->codes.length;
}

/* How many values there are, or FEW_LABELS + 1 if there are more. */
static inline size_t labels_variety(const labels_t *labels)
{
    return labels->has_many ? FEW_LABELS + 1 : labels->ends.length / sizeof(uint32_t);
}

// NOLINTBEGIN(clang-analyzer-core.NullDereference): a list that has the place has memory
static inline label_t labels_stored(const labels_t *labels, size_t place)
{
    const uint32_t *ends = labels->ends.data;
    const char *bytes = labels->bytes.data;
    const char *first = bytes + (place ? ends[place - 1] : 0);
    return (label_t){(label_kind_t)*first, text_between(first + 1, bytes + ends[place])};
}
// NOLINTEND(clang-analyzer-core.NullDereference)

static inline label_t labels_get(const labels_t *labels, size_t index)
{
    const uint8_t *codes = labels->codes.data;
    return labels_stored(labels, labels->has_many ? index : codes[index]);
}

/* The hash needs no secret, since no search can pass more than FEW_LABELS slots. */
static inline size_t labels_first_slot(const labels_t *labels, text_t text)
{
    return text_hash(text, 0) % COUNT_OF(labels->slots);
}

/* The code of a label with this text, or -1 if there is none or the list has many values. */
static inline int labels_code(const labels_t *labels, text_t text)
{
    for (size_t slot = labels->has_many ? 0 : labels_first_slot(labels, text); labels->slots[slot];
         slot = (slot + 1) % COUNT_OF(labels->slots)) {
        text_t stored = labels_stored(labels, labels->slots[slot] - 1U).text;
        size_t same = 0;
        while (stored.length == text.length && same < text.length &&
               stored.bytes[same] == text.bytes[same])
            same++;
        if (stored.length == text.length && same == text.length)
            return labels->slots[slot] - 1;
    }
    return -1;
}

static inline bool labels_add_code(labels_t *labels, scope_t *scope, int code)
{
    return buffer_append(&labels->codes, scope, &(uint8_t){(uint8_t)code}, 1);
}

/* The distinct texts of a list, numbered in order of first appearance. */
typedef struct {
    const labels_t *labels;
    buffer_t firsts; /* uint32_t: where in the list each first appears */
    uint32_t *slots; /* a hash table of their numbers plus 1 */
    size_t mask;
} distinct_t;

/* The caller adds no more than `most` texts. */
bool distinct_init(distinct_t *distinct, scope_t *scope, const labels_t *labels, size_t most);
bool distinct_number(distinct_t *distinct, scope_t *scope, size_t index, uint32_t *number);
void distinct_free(distinct_t *distinct, scope_t *scope);

#endif
