/* Statistics that take few values, and rows that were sent more than once. Both are judged from a
 * sample of bounded size, so the check costs a large table almost nothing. */
#include "check/check.h"

#include <string.h>

enum { LEAST_ROWS = 10, SAMPLE = 1024, SLOTS = 4 * SAMPLE };

typedef struct {
    size_t slots, rows, distinct, repeated, commonest;
    uint64_t keys[SLOTS];
    uint32_t counts[SLOTS];
} value_counts_t;

/* One to one, so equal keys mean equal values. */
static inline uint64_t key_of(double value)
{
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return (bits ^ (bits >> 32)) * UINT64_C(0x9E3779B97F4A7C15);
}

static void start(value_counts_t *seen, size_t rows)
{
    for (seen->slots = 64; seen->slots < fid_min_size(4 * rows, SLOTS);)
        seen->slots *= 2;
    seen->rows = seen->distinct = seen->repeated = seen->commonest = 0;
    memset(seen->counts, 0, seen->slots * sizeof *seen->counts);
}

static void add(value_counts_t *seen, double value)
{
    uint64_t key = key_of(value);
    size_t slot = (size_t)(key >> 24) & (seen->slots - 1);
    if (isnan(value) || 2 * seen->distinct > seen->slots)
        return;
    while (seen->counts[slot] > 0 && seen->keys[slot] != key)
        slot = (slot + 1) & (seen->slots - 1);
    seen->keys[slot] = key;
    size_t count = ++seen->counts[slot];
    seen->rows++;
    seen->distinct += count == 1;
    seen->repeated += count == 2;
    seen->commonest = count > seen->commonest ? count : seen->commonest;
}

/* Rows at an even stride. */
static bool is_discrete(const fid_sample_t *sample, value_counts_t *seen)
{
    start(seen, sample->rows);
    size_t stride = (sample->rows + SAMPLE - 1) / SAMPLE;
    for (size_t row = 0; row < sample->rows; row += stride)
        add(seen, sample->z[row]);
    return seen->rows >= LEAST_ROWS &&
           (2 * seen->distinct <= seen->rows ||
            (seen->commonest >= 5 && 10 * seen->commonest > seen->rows));
}

/* Values picked by their key, so that all copies of one are picked together. */
static bool is_repeated(const fid_sample_t *sample, value_counts_t *seen)
{
    start(seen, sample->rows);
    uint64_t picked = UINT64_MAX / (sample->rows / SAMPLE + 1);
    for (size_t row = 0; row < sample->rows; row++)
        if (key_of(sample->z[row]) <= picked)
            add(seen, sample->z[row]);
    return seen->distinct >= LEAST_ROWS && 100 * seen->repeated >= 97 * seen->distinct;
}

fid_status_t fid_check_ties(const fid_study_t *study)
{
    const fid_sample_t *sample = study->sample;
    value_counts_t seen;
    if (sample->used < LEAST_ROWS || sample->weight.values)
        return FID_OK;
    if (is_discrete(sample, &seen) || (sample->rows > SAMPLE && is_repeated(sample, &seen)))
        fid_warn(
            study->warnings, "many_ties", FID_NOWHERE, "%s",
            "Many rows have exactly the same statistic. If rows were sent more than once, "
            "remove the copies: they make the results too confident. If the values are rounded, "
            "send more digits. If they come from small counts, as in an exact test, the LFDRs "
            "are approximate and usually too cautious.");
    return FID_OK;
}
