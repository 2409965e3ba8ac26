/* A reply, as sections that are cut into blocks. Blocks are rendered on their own, in any order.
 *
 * reply.c lays out the blocks, summary.c writes what is said of the whole table and of each group,
 * rows.c writes the rows, and problem.c writes errors. */
#ifndef REPLY_REPLY_H
#define REPLY_REPLY_H

#include "base/writer.h"
#include "request/dataset.h"
#include "request/media.h"
#include "request/options.h"

/* The members of a row: fid_field_t, and these. */
enum { MEMBER_ID = FID_FIELD_COUNT, MEMBER_GROUP, MEMBER_SKIPPED, MOST_MEMBERS };

typedef struct reply reply_t;
typedef struct section section_t;

/* Writes some of a section's items, with its opening before the first and its closing after the
 * last. */
typedef void section_writer_t(const reply_t *reply, const section_t *section, size_t first,
                              size_t count, writer_t *out);

struct section {
    section_writer_t *write;
    size_t items;
    size_t member; /* its place in the reply's list, if the section is one column */
    size_t items_per_block, blocks;
};

struct reply {
    const dataset_t *dataset;
    const settings_t *settings;
    const fid_analysis_t *analysis;
    const problem_t *problem;
    format_t format;

    size_t member_count;
    int members[MOST_MEMBERS];
    size_t section_count;
    section_t sections[MOST_MEMBERS + 2];
    bool is_one_block;
    char *headers;
    api_reply_t head;
};

/* Both complete reply->head. The caller has set the members above `member_count`. */
bool reply_plan(reply_t *reply, scope_t *scope);
void reply_plan_problem(reply_t *reply);

size_t reply_render(const reply_t *reply, size_t block, char *bytes);
void reply_free(reply_t *reply, scope_t *scope);

#endif
