#include "reply/reply.h"

#include "reply/input.h"
#include "reply/members.h"
#include "reply/problem.h"
#include "reply/summary.h"

/* What a block may come to if every number is at its longest; most are about two thirds of it. */
enum { BLOCK_BYTES = 384 << 10, WARNINGS_HEADER_SIZE = 3072, INPUT_HEADER_SIZE = 1024 };

/* Two or three blocks would leave some threads waiting for the others. */
enum { FEWEST_SHARES = 8 };

static size_t larger(size_t a, size_t b)
{
    return a > b ? a : b;
}

/* `item_bytes` bounds one item, and `frame_bytes` the section's opening and closing. */
static void add_section(reply_t *reply, section_t section, size_t item_bytes, size_t frame_bytes)
{
    section.items_per_block = larger(BLOCK_BYTES / item_bytes, 1);
    if (section.items_per_block >= section.items)
        section.items_per_block = section.items;
    else if (section.items_per_block > section.items / FEWEST_SHARES)
        section.items_per_block = section.items / FEWEST_SHARES + 1;
    section.blocks = (section.items + section.items_per_block - 1) / section.items_per_block;
    size_t bytes = section.items_per_block * item_bytes + frame_bytes;
    api_reply_t *head = &reply->head;
    reply->is_one_block = (reply->is_one_block || !reply->section_count) && section.blocks == 1 &&
                          head->block_capacity + bytes <= BLOCK_BYTES;
    head->block_capacity =
        reply->is_one_block ? head->block_capacity + bytes : larger(head->block_capacity, bytes);
    reply->sections[reply->section_count++] = section;
    head->blocks = 0;
    for (size_t i = 0; i < reply->section_count; i++)
        head->blocks += reply->sections[i].blocks;
    if (reply->is_one_block)
        head->blocks = 1;
}

/* For a section whose items differ in size: a dry run finds the largest. */
static void add_measured(reply_t *reply, section_writer_t *write, size_t items)
{
    section_t section = {.write = write, .items = items};
    size_t largest = 1;
    for (size_t i = 0; i < items; i++) {
        writer_t measure = {0};
        write(reply, &section, i, 1, &measure);
        largest = larger(largest, measure.length);
    }
    add_section(reply, section, largest, 0);
}

static void write_rows(const reply_t *reply, const section_t *section, size_t first, size_t count,
                       writer_t *out)
{
    (void)section;
    reply->format->write_rows(&reply->results, first, count, out);
}

static void write_column(const reply_t *reply, const section_t *section, size_t first, size_t count,
                         writer_t *out)
{
    reply->format->write_column(&reply->results, section->member, first, count, out);
}

static void add_rows(reply_t *reply)
{
    const results_t *results = &reply->results;
    const size_t brackets = strlen(",\"columns\":{}]}}\n");
    bool in_columns = reply->format->write_column && reply->settings->layout == LAYOUT_COLUMNS;
    size_t names = 0, values = 0;
    for (size_t i = 0; i < results->member_count; i++) {
        size_t name = member_name_bytes(&results->members[i]),
               value = member_value_bytes(&results->members[i]);
        if (in_columns)
            add_section(reply, (section_t){write_column, results->rows, .member = i}, value,
                        name + brackets);
        names += name;
        values += value;
    }
    /* A table has the names once, and records have them in each row. */
    if (!in_columns)
        add_section(reply, (section_t){.write = write_rows, .items = results->rows},
                    values + (reply->format->write_line ? 0 : names) + strlen("{},"),
                    names + brackets);
}

/* The header as a string, or NULL if it would not fit. */
static const char *make_header(const reply_t *reply, void (*write)(const reply_t *, writer_t *),
                               char *bytes, size_t size)
{
    writer_t measure = {.ascii = true}, out = {.bytes = bytes, .ascii = true};
    write(reply, &measure);
    if (measure.length >= size)
        return NULL;
    write(reply, &out);
    bytes[out.length] = '\0';
    return bytes;
}

static void write_input(const reply_t *reply, writer_t *out)
{
    input_write(reply->dataset, &fid_analysis_choices(reply->analysis)->input, out);
}

/* A table has no room for warnings, or for the columns that were read. */
static bool add_headers(reply_t *reply, scope_t *scope)
{
    char *bytes = scope_take(scope, &reply->arena, WARNINGS_HEADER_SIZE + INPUT_HEADER_SIZE, 1);
    if (!bytes)
        return false;
    api_reply_t *head = &reply->head;
    head->warnings_header =
        make_header(reply, summary_write_each_warning, bytes, WARNINGS_HEADER_SIZE);
    if (!head->warnings_header)
        head->warnings_header =
            make_header(reply, summary_write_each_code, bytes, WARNINGS_HEADER_SIZE);
    head->input_header =
        make_header(reply, write_input, bytes + WARNINGS_HEADER_SIZE, INPUT_HEADER_SIZE);
    return true;
}

bool reply_plan(reply_t *reply, scope_t *scope)
{
    const fid_data_t *data = &reply->dataset->data;
    bool has_rows = !reply->settings->core.describe;
    bool has_summary = !reply->format->write_line;
    reply->arena.host = scope->host;
    if (has_rows && !members_choose(reply, scope))
        return false;
    reply->head = (api_reply_t){
        .status = 200, .content_type = reply->format->content_type, .rows = data->rows};
    if (has_summary) {
        add_measured(reply, summary_write_head, 1);
        if (data->groups)
            add_measured(reply, summary_write_groups, data->groups);
    } else if (!has_rows) {
        add_measured(reply, members_write_components, larger(data->groups, 1));
    }
    if (has_rows)
        add_rows(reply);
    bool has_warnings = fid_analysis_summary(reply->analysis)->warning_count > 0;
    return (has_summary && !has_warnings) || add_headers(reply, scope);
}

static void write_problem(const reply_t *reply, const section_t *section, size_t first,
                          size_t count, writer_t *out)
{
    (void)section, (void)first, (void)count;
    problem_open(reply->problem,
                 reply->problem->lists_headers ? &reply->dataset->sheet->headers : NULL, out);
    input_write_missing(reply->dataset, out);
    put(out, "}\n");
}

void reply_plan_problem(reply_t *reply)
{
    reply->head = (api_reply_t){.status = reply->problem->status, .content_type = API_PROBLEM_TYPE};
    add_measured(reply, write_problem, 1);
}

size_t reply_render(const reply_t *reply, size_t block, char *bytes)
{
    writer_t out = {.bytes = bytes};
    const section_t *section = reply->sections;
    if (reply->is_one_block) {
        for (; section < reply->sections + reply->section_count; section++)
            section->write(reply, section, 0, section->items, &out);
        return out.length;
    }
    while (block >= section->blocks)
        block -= section++->blocks;
    size_t first = block * section->items_per_block, rest = section->items - first;
    section->write(reply, section, first,
                   rest < section->items_per_block ? rest : section->items_per_block, &out);
    return out.length;
}

void reply_free(reply_t *reply)
{
    fid_arena_free(&reply->arena);
}
