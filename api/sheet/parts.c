#include "sheet/parts.h"

#include "base/bounds.h"

typedef struct {
    part_t *parts;
    const sheet_t *sheet;
    const part_reader_t *reader;
} job_t;

static bool open_parts(parts_t *parts, scope_t *scope)
{
    if (parts->parts)
        return true;
    parts->parts = scope_allocate(scope, MOST_PARTS, sizeof *parts->parts);
    for (size_t i = 0; parts->parts && i < MOST_PARTS; i++) {
        part_t *part = &parts->parts[i];
        scope_init(&part->scope, scope->host);
        part->sheet = (sheet_t){.scope = &part->scope};
    }
    return parts->parts != NULL;
}

void parts_free(parts_t *parts, scope_t *scope)
{
    for (size_t i = 0; parts->parts && i < MOST_PARTS; i++) {
        parts->parts[i].sheet.headers = (labels_t){0}; /* borrowed */
        sheet_free(&parts->parts[i].sheet);
    }
    fid_host_release(scope->host, parts->parts);
    parts->parts = NULL;
}

/* Makes `column` an empty copy of `model`, and keeps its memory. */
static void empty_like(column_t *column, const column_t *model)
{
    column_t old = *column;
    column_init(column, model->header, model->origin, model->keep);
    column->shape = model->shape;
    column->numbers = old.numbers;
    column->labels = (labels_t){.bytes = old.labels.bytes, .ends = old.labels.ends};
    column->numbers.length = column->labels.bytes.length = column->labels.ends.length = 0;
}

static bool prepare(part_t *part, const sheet_t *model)
{
    sheet_t *sheet = &part->sheet;
    scope_init(&part->scope, model->scope->host);
    sheet->headers = model->headers;
    sheet->max_rows = model->max_rows;
    sheet->rows = sheet->line_marks.length = part->lines = 0;
    while (sheet_width(sheet) < sheet_width(model))
        if (!sheet_add_column(sheet, FROM_TABLE, KEEP_NOTHING))
            return false;
    for (size_t i = 0; i < sheet_width(model); i++)
        empty_like(sheet_column(sheet, i), sheet_column(model, i));
    return true;
}

static void read_part(void *argument, size_t index)
{
    const job_t *job = argument;
    part_t *part = &job->parts[index];
    part->clean = prepare(part, job->sheet) && job->reader->read(job->reader->reader, part);
}

static size_t cut(part_t *parts, const part_reader_t *reader, text_t text)
{
    /* The last cut leaves a little over, for the ordinary reader to end the piece with. */
    size_t size = text.length / MOST_PARTS - text.length / MOST_PARTS / 64, count = 0;
    size = size > MIN_PART_BYTES ? size : MIN_PART_BYTES;
    while (count < MOST_PARTS && text.length > size) {
        const char *next = reader->find_start(reader->reader, text_after(text, size));
        if (!next)
            break;
        parts[count].text = text_between(text.bytes, next);
        text = text_after(text, parts[count++].text.length);
    }
    return count;
}

static bool can_take(const sheet_t *sheet, const part_t *part)
{
    bool fits = part->clean && sheet->rows + part->sheet.rows <= sheet->max_rows;
    for (size_t i = 0; fits && i < sheet_width(sheet); i++) {
        const column_t *column = sheet_column(sheet, i), *more = sheet_column(&part->sheet, i);
        fits = more->keep == column->keep && more->shape.width == column->shape.width &&
               column->rows + more->rows <= sheet->max_rows;
    }
    return fits;
}

static bool take(sheet_t *sheet, const part_t *part, size_t *line)
{
    const line_mark_t *marks = part->sheet.line_marks.data;
    for (size_t i = 0; line && i < part->sheet.line_marks.length / sizeof *marks; i++)
        if (!sheet_mark_line(sheet, sheet->rows + marks[i].row, *line + marks[i].line))
            return false;
    if (line)
        *line += part->lines;
    for (size_t i = 0; i < sheet_width(sheet); i++) {
        column_t *column = sheet_column(sheet, i);
        const column_t *more = sheet_column(&part->sheet, i);
        if (!more->rows)
            continue;
        if (column->origin == FROM_RECORDS && !column_pad(column, sheet->scope, sheet->rows))
            return false;
        if (!column_add_all(column, sheet->scope, more))
            return false;
    }
    sheet->rows += part->sheet.rows;
    return true;
}

bool parts_read(parts_t *parts, sheet_t *sheet, const part_reader_t *reader, text_t *text,
                size_t *line)
{
    const fid_host_t *host = sheet->scope->host;
    if (text->length < (size_t)4 * MIN_PART_BYTES || !host || !host->parallel)
        return true;
    if (!open_parts(parts, sheet->scope))
        return false;
    job_t job = {parts->parts, sheet, reader};
    size_t count = cut(job.parts, reader, *text);
    fid_host_parallel(host, count, read_part, &job);
    for (size_t i = 0; i < count; i++)
        if (job.parts[i].scope.stopped)
            sheet->scope->stopped = job.parts[i].scope.stopped;
    for (size_t i = 0; i < count && can_take(sheet, &job.parts[i]); i++) {
        if (!take(sheet, &job.parts[i], line))
            return false;
        *text = text_after(*text, job.parts[i].text.length);
    }
    return !sheet->scope->stopped;
}
