#include "reply/members.h"

static void add_label(results_t *results, const char *name, const column_t *column)
{
    if (column)
        results->members[results->member_count++] =
            (row_member_t){.name = text_of(name), .kind = MEMBER_LABEL, .column = column};
}

static void add_fields(results_t *results, const field_list_t *asked)
{
    fid_fields_t unplaced = fid_analysis_choices(results->analysis)->fields;
    for (size_t i = 0; i < asked->count + FID_FIELD_COUNT; i++) {
        fid_field_t field = i < asked->count ? asked->order[i] : (fid_field_t)(i - asked->count);
        if (unplaced & FID_BIT(field))
            results->members[results->member_count++] =
                (row_member_t){.name = text_of(fid_field_name(field)),
                               .kind = fid_field_is_boolean(field) ? MEMBER_BOOLEAN : MEMBER_NUMBER,
                               .field = field};
        unplaced &= ~FID_BIT(field);
    }
}

static const row_member_t *find_member(const results_t *results, text_t name)
{
    for (size_t i = 0; i < results->member_count; i++)
        if (text_equals(results->members[i].name, name))
            return &results->members[i];
    return NULL;
}

/* A kept column has its header for a name, after "input_" if that is taken. */
static bool insert_kept(reply_t *reply, scope_t *scope, const column_t *column, size_t *place)
{
    static const char prefix[] = "input_";
    results_t *results = &reply->results;
    text_t name = sheet_header(reply->dataset->sheet, column);
    for (const row_member_t *other;
         (other = find_member(results, name)) || text_is(name, "skipped");) {
        if (other && other->column && other->column->header == column->header)
            return true; /* it is there already */
        writer_t longer = {.bytes =
                               scope_take(scope, &reply->arena, name.length + sizeof prefix, 1)};
        if (!longer.bytes)
            return false;
        put(&longer, prefix);
        put_text(&longer, name);
        name = (text_t){longer.bytes, longer.length};
    }
    row_member_t *member = &results->members[*place];
    memmove(member + 1, member, (results->member_count++ - (*place)++) * sizeof *member);
    *member = (row_member_t){.name = name, .kind = MEMBER_LABEL, .column = column};
    return true;
}

bool members_choose(reply_t *reply, scope_t *scope)
{
    const dataset_t *dataset = reply->dataset;
    results_t *results = &reply->results;
    results->analysis = reply->analysis;
    results->rows = dataset->data.rows;
    results->digits = reply->settings->digits;
    add_label(results, "id", dataset->roles.column[ROLE_ID]);
    add_label(results, "group", dataset->roles.column[ROLE_GROUP]);
    size_t place = results->member_count;
    add_fields(results, &reply->settings->fields);
    const listed_t *kept = &dataset->groups.kept;
    for (size_t i = 0; i < kept->count; i++)
        if (!insert_kept(reply, scope, &kept->columns[i], &place))
            return false;
    const fid_summary_t *summary = fid_analysis_summary(reply->analysis);
    if (summary->n_used < summary->n)
        results->members[results->member_count++] =
            (row_member_t){.name = text_of("skipped"), .kind = MEMBER_REASON};
    return true;
}

static text_t number_cell(const fid_value_t *object, const char *name, char digits[NUMBER_SIZE])
{
    double number = fid_value_number(object, name);
    return text_between(digits, isfinite(number) ? number_write(number, digits) : digits);
}

void members_write_components(const reply_t *reply, const section_t *section, size_t first,
                              size_t count, writer_t *out)
{
    (void)section;
    bool is_whole = !reply->dataset->data.groups;
    text_t cells[] = {text_of("group"), text_of("location"), text_of("weight")};
    if (first == 0)
        reply->format->write_line(cells + is_whole, COUNT_OF(cells) - is_whole, out);
    for (size_t group = first; group < first + count; group++) {
        const fid_summary_t *summary = is_whole ? fid_analysis_summary(reply->analysis)
                                                : fid_analysis_group(reply->analysis, group);
        const fid_value_t *components = fid_value_member(summary->findings, "components");
        const fid_value_t *component = components ? components->first : NULL;
        if (!is_whole)
            cells[0] = dataset_group_label(reply->dataset, group).text;
        do { /* a group with no usable row has one line, of empty cells */
            char location[NUMBER_SIZE], weight[NUMBER_SIZE];
            cells[1] = number_cell(component, "location", location);
            cells[2] = number_cell(component, "weight", weight);
            reply->format->write_line(cells + is_whole, COUNT_OF(cells) - is_whole, out);
        } while (component && (component = component->next));
    }
}
