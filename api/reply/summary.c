#include "reply/summary.h"

#include "reply/input.h"
#include "reply/problem.h"
#include "json/value.h"

/* ---- Warnings ---- */

static void write_warnings(const fid_summary_t *summary, bool with_details, writer_t *out)
{
    put_char(out, '[');
    for (size_t i = 0; i < summary->warning_count; i++) {
        const fid_warning_t *warning = &summary->warnings[i];
        put(out, i ? "," : "");
        put_string_member(out, '{', "code", warning->code);
        if (with_details)
            put_string_member(out, ',', "detail", warning->detail);
        if (warning->row != FID_NOWHERE)
            put_number_member(out, ',', "row", (double)warning->row);
        put_char(out, '}');
    }
    put_char(out, ']');
}

void summary_write_each_warning(const reply_t *reply, writer_t *out)
{
    write_warnings(fid_analysis_summary(reply->analysis), true, out);
}

void summary_write_each_code(const reply_t *reply, writer_t *out)
{
    write_warnings(fid_analysis_summary(reply->analysis), false, out);
}

/* ---- The table and its groups ---- */

static void write_counts(const fid_summary_t *summary, char lead, writer_t *out)
{
    put_number_member(out, lead, "n", (double)summary->n);
    put_number_member(out, ',', "n_used", (double)summary->n_used);
}

static void write_findings(const fid_summary_t *summary, writer_t *out)
{
    value_write_members(summary->findings, out);
    put_key(out, ',', "warnings");
    write_warnings(summary, true, out);
}

void summary_write_head(const reply_t *reply, const section_t *section, size_t first, size_t count,
                        writer_t *out)
{
    (void)section, (void)first, (void)count;
    const fid_summary_t *summary = fid_analysis_summary(reply->analysis);
    const fid_choices_t *choices = fid_analysis_choices(reply->analysis);
    write_counts(summary, '{', out);
    put_string_member(out, ',', "method", fid_method_names[choices->method]);
    put_number_member(out, ',', "level", choices->level);
    put_number_member(out, ',', "null_value", choices->null_value);
    put_string_member(out, ',', "family", fid_family_names[choices->family]);
    put_key(out, ',', "input");
    input_write(reply->dataset, &choices->input, out);
    if (reply->settings->core.describe)
        put_headers_member(out, &reply->dataset->sheet->headers);
    write_findings(summary, out);
    if (reply->settings->core.describe && !reply->dataset->data.groups)
        put(out, "}\n");
}

void summary_write_groups(const reply_t *reply, const section_t *section, size_t first,
                          size_t count, writer_t *out)
{
    for (size_t group = first; group < first + count; group++) {
        const fid_summary_t *summary = fid_analysis_group(reply->analysis, group);
        put(out, group ? "," : ",\"groups\":[");
        put_key(out, '{', "group");
        put_json_label(out, dataset_group_label(reply->dataset, group));
        write_counts(summary, ',', out);
        write_findings(summary, out);
        put_char(out, '}');
    }
    if (first + count == section->items)
        put(out, reply->settings->core.describe ? "]}\n" : "]");
}
