#include "reply/summary.h"

#include "reply/input.h"
#include "reply/problem.h"
#include "reply/rows.h"
#include "stored_fit.h"

/* ---- Warnings ---- */

static void write_warning_members(const fid_warning_t *warning, bool with_detail, writer_t *out)
{
    put_string_member(out, '{', "code", warning->code);
    if (with_detail)
        put_string_member(out, ',', "detail", warning->detail);
    if (warning->row != FID_NOWHERE)
        put_number_member(out, ',', "row", (double)warning->row);
}

static void write_warnings(const fid_summary_t *summary, writer_t *out)
{
    put(out, ",\"warnings\":[");
    for (size_t i = 0; i < summary->warning_count; i++) {
        put(out, i ? "," : "");
        write_warning_members(&summary->warnings[i], true, out);
        put_char(out, '}');
    }
    put_char(out, ']');
}

static void write_each_code(const reply_t *reply, bool with_details, writer_t *out)
{
    enum { MOST_CODES = 32 };
    const char *seen[MOST_CODES + 1] = {NULL};
    size_t count = 0;
    put_char(out, '[');
    for (size_t part = 0; part <= reply->dataset->data.groups; part++) {
        const fid_summary_t *summary = part ? fid_analysis_group(reply->analysis, part - 1)
                                            : fid_analysis_summary(reply->analysis);
        for (size_t i = 0; i < summary->warning_count && count < MOST_CODES; i++) {
            const fid_warning_t *warning = &summary->warnings[i];
            if (text_find(text_of(warning->code), seen) >= 0)
                continue;
            put(out, count ? "," : "");
            seen[count++] = warning->code;
            write_warning_members(warning, with_details, out);
            if (part && with_details) {
                put_key(out, ',', "group");
                put_json_label(out, dataset_group_label(reply->dataset, part - 1));
            }
            put_char(out, '}');
        }
    }
    put_char(out, ']');
}

void summary_write_each_warning(const reply_t *reply, writer_t *out)
{
    write_each_code(reply, true, out);
}

void summary_write_each_code(const reply_t *reply, writer_t *out)
{
    write_each_code(reply, false, out);
}

/* ---- The fit ---- */

static void write_estimate_members(fid_estimate_t estimate, writer_t *out)
{
    put_number_member(out, '{', "estimate", estimate.estimate);
    put_number_member(out, ',', "lower", estimate.lower);
    put_number_member(out, ',', "upper", estimate.upper);
}

static void write_pi0(const fid_summary_t *summary, writer_t *out)
{
    const fid_description_t *description = summary->description;
    put_key(out, ',', "pi0");
    if (isnan(summary->pi0.estimate)) {
        put(out, "null");
        return;
    }
    write_estimate_members(summary->pi0, out);
    if (description) {
        put_number_member(out, ',', "mass_at_0", description->mass_at_0);
        put_number_member(out, ',', "mass_at_1", description->mass_at_1);
        put_key(out, ',', "curve");
        put_numbers_member(out, '{', "pi0", description->curve_pi0);
        put_numbers_member(out, ',', "confidence", description->curve_confidence);
        put_char(out, '}');
    }
    put_char(out, '}');
}

static void write_plot(const fid_plot_t *plot, writer_t *out)
{
    put_key(out, ',', "plot");
    put_string_member(out, '{', "axis", plot->axis);
    put_key(out, ',', "histogram");
    put_numbers_member(out, '{', "edges", plot->edges);
    put_numbers_member(out, ',', "counts", plot->counts);
    put_number_member(out, ',', "below", plot->below);
    put_number_member(out, ',', "above", plot->above);
    put(out, "},\"curves\":");
    put_numbers_member(out, '{', "x", plot->x);
    put_numbers_member(out, ',', "null_density", plot->null_density);
    put_numbers_member(out, ',', "density", plot->density);
    put_numbers_member(out, ',', "lfdr", plot->lfdr);
    put(out, "}}");
}

static void write_description(const fid_description_t *description, writer_t *out)
{
    put(out, ",\"components\":[");
    for (size_t i = 0; i < description->component_count; i++) {
        put(out, i ? "," : "");
        put_number_member(out, '{', "location", description->components[i].location);
        put_number_member(out, ',', "weight", description->components[i].weight);
        put_char(out, '}');
    }
    put_char(out, ']');
    put_number_member(out, ',', "log_likelihood", description->log_likelihood);
    put_key(out, ',', "converged");
    put(out, description->converged ? "true" : "false");
    put_key(out, ',', "real_effects");
    write_estimate_members(description->real_effects, out);
    put_char(out, '}');
    if (description->plot)
        write_plot(description->plot, out);
    put_key(out, ',', "fit");
    stored_fit_write(&description->fit, out);
}

/* ---- The table and its groups ---- */

static void write_counts(const fid_summary_t *summary, char lead, writer_t *out)
{
    put_number_member(out, lead, "n", (double)summary->n);
    put_number_member(out, ',', "n_used", (double)summary->n_used);
}

static void write_findings(const fid_summary_t *summary, writer_t *out)
{
    write_pi0(summary, out);
    if (!isnan(summary->null_sd)) {
        put_key(out, ',', "null_model");
        put_number_member(out, '{', "mean", summary->null_mean);
        put_number_member(out, ',', "sd", summary->null_sd);
        put_char(out, '}');
    }
    write_warnings(summary, out);
    if (summary->description)
        write_description(summary->description, out);
}

void summary_write_head(const reply_t *reply, const section_t *section, size_t first, size_t count,
                        writer_t *out)
{
    (void)section, (void)first, (void)count;
    const fid_summary_t *summary = fid_analysis_summary(reply->analysis);
    const fid_choices_t *choices = fid_analysis_choices(reply->analysis);
    write_counts(summary, '{', out);
    put_string_member(out, ',', "method", fid_method_names[reply->settings->core.method]);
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
