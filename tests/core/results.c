#include "results.h"

#include <stdlib.h>

/* Memory arrives dirty, so that a result that was never worked out shows. */
enum { DIRT = 0x7F };

static void *allocate_dirty(void *context, size_t bytes)
{
    void *block = malloc(bytes);
    return block ? memset(block, DIRT, bytes) : NULL;
}

static void expect_written(const result_t *result)
{
    double dirt;
    memset(&dirt, DIRT, sizeof dirt);
    EACH(field, FID_FIELD_COUNT)
        EACH(row, result->of[field] ? result->rows : 0)
            if (result->of[field][row] == dirt)
                fail_msg("%s: %s of row %zu was never written", current_case(),
                         fid_field_name(field), row);
}

result_t attempt(job_t job)
{
    static const fid_host_t dirty = {.allocate = allocate_dirty};
    result_t result = {.rows = job.data.rows};
    fid_analysis_t *analysis = NULL;
    result.status = fid_analyse(&job.data, &job.options, job.host ? job.host : &dirty, &analysis,
                                &result.error);
    expect_that((result.status == FID_OK) == (analysis != NULL));
    if (!analysis) {
        expect_that(result.error.status == result.status && result.error.detail[0] != '\0');
        return result;
    }
    free_later(analysis);
    result.analysis = analysis;
    result.summary = fid_analysis_summary(analysis);
    EACH(field, FID_FIELD_COUNT)
        if (fid_analysis_choices(analysis)->fields & FID_BIT(field))
            result.of[field] = NEW(double, result.rows);
    fid_analysis_rows(analysis, 0, result.rows, result.of);
    expect_written(&result);
    return result;
}

result_t run(job_t job)
{
    result_t result = attempt(job);
    if (result.status != FID_OK)
        fail_msg("%s: refused: %s", current_case(), result.error.detail);
    return result;
}

const description_t *describe(job_t job)
{
    job.options.describe = true;
    return description_of(run(job).summary);
}

fid_error_t expect_refusal(job_t job, fid_status_t status, const char *subject)
{
    result_t result = attempt(job);
    if (result.status != status)
        fail_msg("%s: %s, not %s", current_case(), result.status ? result.error.detail : "accepted",
                 fid_status_code(status));
    if (subject)
        assert_string_equal(result.error.subject, subject);
    return result.error;
}

double discoveries(result_t result)
{
    double count = 0;
    EACH(row, result.rows)
        count += FIELD(result, DISCOVERY)[row];
    return count;
}

const fid_warning_t *warning_of(const fid_summary_t *summary, const char *code)
{
    EACH(i, summary->warning_count)
        if (strcmp(summary->warnings[i].code, code) == 0)
            return &summary->warnings[i];
    return NULL;
}

void expect_same(const result_t *actual, const result_t *expected, const size_t *rows,
                 fid_fields_t fields, double tolerance)
{
    EACH(field, FID_FIELD_COUNT) {
        if (!(fields & FID_BIT(field)) || !expected->of[field])
            continue;
        assert_non_null(actual->of[field]);
        EACH(i, actual->rows) {
            double got = actual->of[field][i], wanted = expected->of[field][rows ? rows[i] : i];
            if (!is_near(got, wanted, tolerance * fmax(1, fabs(wanted))))
                fail_msg("%s: %s of row %zu is %.17g, not %.17g", current_case(),
                         fid_field_name(field), i, got, wanted);
        }
    }
}
