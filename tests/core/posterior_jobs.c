#include "posterior_jobs.h"

job_t under_posterior(job_t job)
{
    job.options.method = FID_METHOD_POSTERIOR;
    job.options.p_max = 1;
    job.options.threshold = 0.4;
    return job;
}

job_t posterior_job(size_t seed, size_t rows)
{
    form_t form = (form_t)(seed % (FORM_MANY_DF + 1));
    reseed(seed);
    about("seed %zu (form %d, %zu rows)", seed, form, rows);
    return under_posterior(form_job(form, rows));
}

size_t size_of_case(size_t seed)
{
    static const size_t sizes[] = {1, 2, 8, 40, 150, 400, 1500};
    return sizes[seed % COUNT(sizes)];
}

void expect_same_places(const result_t *actual, const result_t *expected, fid_fields_t fields,
                        double tolerance)
{
    EACH(field, FID_FIELD_COUNT) {
        EACH(row, fields & FID_BIT(field) ? actual->rows : 0) {
            double got = actual->of[field][row], wanted = expected->of[field][row];
            double se = FIELD(*expected, SE) ? FIELD(*expected, SE)[row] : 1;
            if (!is_near(got, wanted, tolerance * se))
                fail_msg("%s: %s of row %zu (z = %g) is %.9g se, not %.9g", current_case(),
                         fid_field_name(field), row, FIELD(*expected, Z)[row], got / se,
                         wanted / se);
        }
    }
}

double total_of(const fid_summary_t *summary, const char *name)
{
    double value = fid_value_number(fid_value_member(summary->findings, "total"), name);
    expect_that(!isnan(value));
    return value;
}
