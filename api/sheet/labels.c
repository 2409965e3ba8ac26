#include "sheet/labels.h"

#include "sheet/cell.h"

#include <sys/auxv.h>

static uint64_t hash_seed;

void labels_seed(void)
{
    /* The kernel's random bytes for this process, so that no caller can plan collisions. */
    const void *random = (const void *)getauxval(AT_RANDOM); // NOLINT(performance-no-int-to-ptr)
    memcpy(&hash_seed, random, sizeof hash_seed);
}

label_t label_of_string(text_t text)
{
    bool plain = true;
    for (size_t i = 0; i < text.length; i++)
        plain &= is_plain(text.bytes[i]);
    return (label_t){plain ? LABEL_PLAIN : LABEL_STRING, text};
}

static bool has_room(const labels_t *labels, scope_t *scope, size_t extra)
{
    return labels->bytes.length + extra <= UINT32_MAX ||
           refuse(scope, 413, "body_too_large", "One column of text may hold at most 4 GiB.");
}

static bool store(labels_t *labels, scope_t *scope, label_t label)
{
    size_t size = 1 + label.text.length;
    char *room = has_room(labels, scope, size) ? buffer_extend(&labels->bytes, scope, size) : NULL;
    if (!room)
        return false;
    room[0] = (char)label.kind;
    memcpy(room + 1, label.text.bytes, label.text.length);
    size_t width = label_width(label);
    if (width > labels->widest)
        labels->widest = width;
    uint32_t end = (uint32_t)labels->bytes.length;
    return buffer_append(&labels->ends, scope, &end, sizeof end);
}

/* The slot that holds the label's code, or the empty one where it belongs. */
static size_t find_slot(const labels_t *labels, label_t label)
{
    size_t slot = labels_first_slot(labels, label.text);
    for (; labels->slots[slot]; slot = (slot + 1) % COUNT_OF(labels->slots)) {
        label_t stored = labels_stored(labels, labels->slots[slot] - 1U);
        if (stored.kind == label.kind && text_equals(stored.text, label.text))
            break;
    }
    return slot;
}

static bool store_every_label(labels_t *labels, scope_t *scope)
{
    labels_t all = {.has_many = true};
    bool stored = true;
    for (size_t i = 0; stored && i < labels_count(labels); i++)
        stored = store(&all, scope, labels_get(labels, i));
    labels_free(labels, scope);
    *labels = all;
    return stored;
}

bool labels_add(labels_t *labels, scope_t *scope, label_t label)
{
    if (labels->has_many)
        return store(labels, scope, label);
    uint8_t *slot = &labels->slots[find_slot(labels, label)];
    if (!*slot) {
        if (labels_variety(labels) == FEW_LABELS)
            return store_every_label(labels, scope) && store(labels, scope, label);
        if (!store(labels, scope, label))
            return false;
        *slot = (uint8_t)labels_variety(labels);
    }
    return labels_add_code(labels, scope, *slot - 1);
}

bool labels_are_words(const labels_t *labels)
{
    enum { JUDGED = 32 };
    size_t words = 0, others = 0;
    for (size_t i = 0; i < labels_variety(labels) && i < JUDGED; i++) {
        text_t text = labels_stored(labels, i).text;
        double number;
        cell_kind_t kind = cell_read(text, &number);
        if (kind == CELL_WORD && !strchr("[<>+-", text.bytes[0]))
            words += words + others ? 1 : JUDGED;
        else
            others += kind != CELL_MISSING;
    }
    return words > others;
}

void labels_free(labels_t *labels, scope_t *scope)
{
    buffer_free(&labels->bytes, scope);
    buffer_free(&labels->ends, scope);
    buffer_free(&labels->codes, scope);
    *labels = (labels_t){0};
}

bool distinct_init(distinct_t *distinct, scope_t *scope, const labels_t *labels, size_t most)
{
    size_t size = 2;
    while (size < 2 * most)
        size *= 2;
    *distinct = (distinct_t){.labels = labels, .mask = size - 1};
    distinct->slots = scope_allocate(scope, size, sizeof *distinct->slots);
    if (distinct->slots)
        memset(distinct->slots, 0, size * sizeof *distinct->slots);
    return distinct->slots != NULL;
}

bool distinct_number(distinct_t *distinct, scope_t *scope, size_t index, uint32_t *number)
{
    text_t text = labels_get(distinct->labels, index).text;
    const uint32_t *firsts = distinct->firsts.data;
    size_t slot = text_hash(text, hash_seed) & distinct->mask;
    for (; distinct->slots[slot]; slot = (slot + 1) & distinct->mask) {
        *number = distinct->slots[slot] - 1;
        if (text_equals(text, labels_get(distinct->labels, firsts[*number]).text))
            return true;
    }
    uint32_t first = (uint32_t)index;
    *number = (uint32_t)(distinct->firsts.length / sizeof first);
    distinct->slots[slot] = *number + 1;
    return buffer_append(&distinct->firsts, scope, &first, sizeof first);
}

void distinct_free(distinct_t *distinct, scope_t *scope)
{
    fid_host_release(scope->host, distinct->slots);
    distinct->slots = NULL;
    buffer_free(&distinct->firsts, scope);
}
