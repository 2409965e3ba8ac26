#include "reply/reply.h"

#include "reply/input.h"
#include "reply/problem.h"
#include "reply/rows.h"
#include "reply/summary.h"

/* What a block may come to if every number is at its longest; most are about two thirds of it. */
enum { BLOCK_BYTES = 384 << 10, WARNINGS_HEADER_SIZE = 3072, INPUT_HEADER_SIZE = 896 };

static size_t larger(size_t a, size_t b)
{
    return a > b ? a : b;
}

/* `item_bytes` bounds one item, and `frame_bytes` the section's opening and closing. */
static void add_section(reply_t *reply, section_t section, size_t item_bytes, size_t frame_bytes)
{
    section.items_per_block = larger(BLOCK_BYTES / item_bytes, 1);
    if (section.items_per_block > section.items)
        section.items_per_block = section.items;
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

static void add_rows(reply_t *reply)
{
    size_t rows = reply->dataset->data.rows, row_bytes = 0;
    bool in_columns = reply->format == FORMAT_JSON && reply->settings->layout == LAYOUT_COLUMNS;
    rows_choose_members(reply);
    for (size_t i = 0; i < reply->member_count; i++) {
        size_t bytes = rows_member_bytes(reply, reply->members[i]);
        row_bytes += bytes + (reply->format == FORMAT_JSON ? ROWS_KEY_BYTES : 0);
        if (in_columns)
            add_section(reply, (section_t){.write = rows_write_column, .items = rows, .member = i},
                        bytes, ROWS_FRAME_BYTES);
    }
    section_writer_t *write = reply->format == FORMAT_JSON ? rows_write_records : rows_write_table;
    if (!in_columns)
        add_section(reply, (section_t){.write = write, .items = rows}, row_bytes + strlen("{},"),
                    ROWS_FRAME_BYTES);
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
    char *bytes = reply->headers =
        scope_allocate(scope, WARNINGS_HEADER_SIZE + INPUT_HEADER_SIZE, 1);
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
    reply->head = (api_reply_t){
        .status = 200, .content_type = media_content_type(reply->format), .rows = data->rows};
    if (reply->format == FORMAT_JSON) {
        add_measured(reply, summary_write_head, 1);
        if (data->groups)
            add_measured(reply, summary_write_groups, data->groups);
    } else if (!has_rows) {
        add_measured(reply, rows_write_components, larger(data->groups, 1));
    }
    if (has_rows)
        add_rows(reply);
    bool has_warnings = fid_analysis_summary(reply->analysis)->warning_count > 0;
    return (reply->format == FORMAT_JSON && !has_warnings) || add_headers(reply, scope);
}

static void write_problem(const reply_t *reply, const section_t *section, size_t first,
                          size_t count, writer_t *out)
{
    (void)section, (void)first, (void)count;
    problem_write(reply->problem,
                  reply->problem->lists_headers ? &reply->dataset->sheet->headers : NULL, out);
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

void reply_free(reply_t *reply, scope_t *scope)
{
    fid_host_release(scope->host, reply->headers);
}
