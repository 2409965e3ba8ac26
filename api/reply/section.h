/* A reply is a few sections, such as its summary and its rows, each a run of like items. */
#ifndef REPLY_SECTION_H
#define REPLY_SECTION_H

#include "format/format.h"
#include "request/dataset.h"

typedef struct reply reply_t;
typedef struct section section_t;

/* Writes some of a section's items, with its opening before the first and its closing after the
 * last. */
typedef void section_writer_t(const reply_t *reply, const section_t *section, size_t first,
                              size_t count, writer_t *out);

struct section {
    section_writer_t *write;
    size_t items;
    size_t member; /* its place among the results' members, if the section is one column */
    size_t items_per_block, blocks;
};

struct reply {
    const dataset_t *dataset;
    const settings_t *settings;
    const fid_analysis_t *analysis;
    const problem_t *problem;
    const format_t *format;

    results_t results;
    size_t section_count;
    section_t sections[MOST_MEMBERS + 2];
    bool is_one_block;
    fid_arena_t arena; /* for the headers, and the names of kept columns */
    api_reply_t head;
};

#endif
