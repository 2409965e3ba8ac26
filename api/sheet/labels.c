#include "sheet/labels.h"

#include "base/writer.h"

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

bool labels_add(labels_t *labels, scope_t *scope, label_t label)
{
    size_t size = 1 + label.text.length;
    char *room = has_room(labels, scope, size) ? buffer_extend(&labels->bytes, scope, size) : NULL;
    if (!room)
        return false;
    room[0] = (char)label.kind;
    memcpy(room + 1, label.text.bytes, label.text.length);
    size_t escaped = label.kind == LABEL_STRING ? strlen("\\u0000") : 1;
    size_t width = escaped * label.text.length + strlen("null");
    if (width > labels->widest)
        labels->widest = width;
    uint32_t end = (uint32_t)labels->bytes.length;
    return buffer_append(&labels->ends, scope, &end, sizeof end);
}

bool labels_add_all(labels_t *labels, scope_t *scope, const labels_t *more)
{
    size_t first = labels_count(labels);
    uint32_t shift = (uint32_t)labels->bytes.length;
    if (!has_room(labels, scope, more->bytes.length) ||
        !buffer_append(&labels->bytes, scope, more->bytes.data, more->bytes.length) ||
        !buffer_append(&labels->ends, scope, more->ends.data, more->ends.length))
        return false;
    uint32_t *ends = labels->ends.data;
    for (size_t i = first, count = labels_count(labels); i < count; i++)
        ends[i] += shift;
    if (more->widest > labels->widest)
        labels->widest = more->widest;
    return true;
}

void labels_free(labels_t *labels, scope_t *scope)
{
    buffer_free(&labels->bytes, scope);
    buffer_free(&labels->ends, scope);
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

static uint64_t hash_of(text_t text)
{
    uint64_t hash = hash_seed;
    for (size_t i = 0; i < text.length; i++) {
        hash = (hash ^ (unsigned char)text.bytes[i]) * 0x9E3779B97F4A7C15U;
        hash ^= hash >> 32;
    }
    return hash;
}

bool distinct_number(distinct_t *distinct, scope_t *scope, size_t index, uint32_t *number)
{
    text_t text = labels_get(distinct->labels, index).text;
    const uint32_t *firsts = distinct->firsts.data;
    size_t slot = hash_of(text) & distinct->mask;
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
