/* Running a job through the public interface, and judging what comes back. */
#ifndef TEST_RESULTS_H
#define TEST_RESULTS_H

#include "description.h"
#include "jobs.h"

typedef struct {
    fid_status_t status;
    fid_error_t error;
    const fid_analysis_t *analysis;
    const fid_summary_t *summary;
    size_t rows;
    double *of[FID_FIELD_COUNT]; /* NULL for a field that was not given */
} result_t;

#define FIELD(result, name) (result).of[FID_FIELD_##name]
#define FIELD_BIT(name) FID_BIT(FID_FIELD_##name)
#define RATES (FIELD_BIT(LFDR) | FIELD_BIT(NULL_MASS) | FIELD_BIT(Q_VALUE))

/* What the method promises for any rate, against a literal computation. */
#define RATE_ACCURACY 0.002

result_t attempt(job_t job);
result_t run(job_t job);
const description_t *describe(job_t job);
fid_error_t expect_refusal(job_t job, fid_status_t status, const char *subject);

double discoveries(result_t result);

/* The warning with this code, or NULL. */
const fid_warning_t *warning_of(const fid_summary_t *summary, const char *code);

/* Row i of `actual` is row rows[i] of `expected`, or row i if `rows` is NULL. The tolerance is
 * relative for values above 1. */
void expect_same(const result_t *actual, const result_t *expected, const size_t *rows,
                 fid_fields_t fields, double tolerance);

/* What holds of every analysis: no NaN in a used row, rates within [0, 1], limits in order. */
void expect_sound(job_t job, const result_t *result);

#endif
