#include "format/table_writer.h"

/* A spreadsheet would run these, unless they are plain numbers. */
static bool looks_like_formula(text_t text)
{
    text_t visible = text_trim(text);
    if (!visible.length)
        return false;
    char c = visible.bytes[0];
    double number;
    if (c == '+' || c == '-')
        return number_read(visible.bytes, text_end(visible), &number) != text_end(visible) ||
               !isfinite(number);
    return c == '=' || c == '@' || text.bytes[0] == '\t' || text.bytes[0] == '\r';
}

/* Any separator calls for quotes, since a spreadsheet may split at another than ours. */
static void put_cell(writer_t *out, text_t text)
{
    bool needs_quotes = false;
    for (size_t i = 0; i < text.length; i++) {
        char c = text.bytes[i];
        needs_quotes |= (unsigned char)c < ' ' || c == '"' || c == ',' || c == ';';
    }
    if (needs_quotes)
        put_char(out, '"');
    if (looks_like_formula(text))
        put_char(out, '\'');
    for (const char *quote; needs_quotes && (quote = memchr(text.bytes, '"', text.length));) {
        put_text(out, text_between(text.bytes, quote + 1));
        put_char(out, '"');
        text = text_between(quote + 1, text_end(text));
    }
    put_text(out, text);
    if (needs_quotes)
        put_char(out, '"');
}

static void write_line(const text_t *cells, size_t count, char separator, writer_t *out)
{
    for (size_t i = 0; i < count; i++) {
        put_cell(out, cells[i]);
        put_char(out, (char)(i + 1 < count ? separator : '\n'));
    }
}

static void put_row(writer_t *out, const results_t *results, const row_batch_t *batch, size_t i,
                    char separator)
{
    size_t start = out->length;
    for (size_t m = 0; m < results->member_count; m++) {
        const row_member_t *member = &results->members[m];
        if (m)
            put_char(out, separator);
        if (member->kind > MEMBER_BOOLEAN)
            put_cell(out, member_label(results, member, batch->first + i).text);
        else
            (void)put_result(out, results, member, batch->values[member->field][i]);
    }
    if (out->length == start)
        put(out, "\"\""); /* readers pass over an empty line */
    put_char(out, '\n');
}

static void write_rows(const results_t *results, size_t first, size_t count, char separator,
                       writer_t *out)
{
    if (first == 0) {
        text_t names[MOST_MEMBERS];
        for (size_t m = 0; m < results->member_count; m++)
            names[m] = results->members[m].name;
        write_line(names, results->member_count, separator, out);
    }
    row_batch_t batch;
    batch_start(&batch, first, count);
    while (batch_next(&batch, results, results->members, results->member_count))
        for (size_t i = 0; i < batch.count; i++)
            put_row(out, results, &batch, i, separator);
}

void write_csv_rows(const results_t *results, size_t first, size_t count, writer_t *out)
{
    write_rows(results, first, count, ',', out);
}

void write_tsv_rows(const results_t *results, size_t first, size_t count, writer_t *out)
{
    write_rows(results, first, count, '\t', out);
}

void write_csv_line(const text_t *cells, size_t count, writer_t *out)
{
    write_line(cells, count, ',', out);
}

void write_tsv_line(const text_t *cells, size_t count, writer_t *out)
{
    write_line(cells, count, '\t', out);
}
