/* Statistics that take few values, and rows that were sent more than once. Both are judged from a
 * sample of bounded size, so the check costs a large table almost nothing. */
#include "report/warnings.h"

#include <string.h>

enum { LEAST_ROWS = 10, SAMPLE = 1024, SLOTS = 4 * SAMPLE };

typedef struct {
    size_t slots, rows, distinct, repeated, commonest;
    uint64_t keys[SLOTS];
    uint32_t counts[SLOTS];
} tally_t;

/* One to one, so equal keys mean equal values. */
static inline uint64_t key_of(double value)
{
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return (bits ^ (bits >> 32)) * UINT64_C(0x9E3779B97F4A7C15);
}

static void start(tally_t *tally, size_t rows)
{
    for (tally->slots = 64; tally->slots < fid_min_size(4 * rows, SLOTS);)
        tally->slots *= 2;
    tally->rows = tally->distinct = tally->repeated = tally->commonest = 0;
    memset(tally->counts, 0, tally->slots * sizeof *tally->counts);
}

static void add(tally_t *tally, double value)
{
    uint64_t key = key_of(value);
    size_t slot = (size_t)(key >> 24) & (tally->slots - 1);
    if (isnan(value) || 2 * tally->distinct > tally->slots)
        return;
    while (tally->counts[slot] > 0 && tally->keys[slot] != key)
        slot = (slot + 1) & (tally->slots - 1);
    tally->keys[slot] = key;
    size_t count = ++tally->counts[slot];
    tally->rows++;
    tally->distinct += count == 1;
    tally->repeated += count == 2;
    tally->commonest = count > tally->commonest ? count : tally->commonest;
}

/* Rows at an even stride. */
static bool is_discrete(const fid_sample_t *sample, tally_t *tally)
{
    start(tally, sample->rows);
    size_t stride = (sample->rows + SAMPLE - 1) / SAMPLE;
    for (size_t row = 0; row < sample->rows; row += stride)
        add(tally, sample->z[row]);
    return tally->rows >= LEAST_ROWS &&
           (2 * tally->distinct <= tally->rows ||
            (tally->commonest >= 5 && 10 * tally->commonest > tally->rows));
}

/* Values picked by their key, so that all copies of one are picked together. */
static bool is_repeated(const fid_sample_t *sample, tally_t *tally)
{
    start(tally, sample->rows);
    uint64_t picked = UINT64_MAX / (sample->rows / SAMPLE + 1);
    for (size_t row = 0; row < sample->rows; row++)
        if (key_of(sample->z[row]) <= picked)
            add(tally, sample->z[row]);
    return tally->distinct >= LEAST_ROWS && 100 * tally->repeated >= 97 * tally->distinct;
}

void fid_review_ties(const fid_review_t *review)
{
    const fid_sample_t *sample = review->sample;
    tally_t tally;
    if (sample->used < LEAST_ROWS || sample->weight.values)
        return;
    if (is_discrete(sample, &tally) || (sample->rows > SAMPLE && is_repeated(sample, &tally)))
        fid_warn(
            review->warnings, "many_ties", FID_NOWHERE, "%s",
            "Many rows have exactly the same statistic. If rows were sent more than once, "
            "remove the copies: they make the results too confident. If the values are rounded, "
            "send more digits. If they come from small counts, as in an exact test, the LFDRs "
            "are approximate and usually too cautious.");
}
