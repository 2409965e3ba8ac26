#include "paths.h"

#include <time.h>

/* The forms of jobs.h, and these. */
enum { SOLVED_DF = FORM_COUNT, LIMITS, COUNTS, MEANS, EVENTS, WIDE_CHISQ, ALL_FORMS };

typedef enum {
    FOLDED_NORMAL,
    EXACT_T,
    FOLDED_T,
    KNOWN,
    FREE,
    FREE_T,
    BOOTSTRAP,
    DRAWS,
    EMPIRICAL,
    TRUNCATED,
    CENSORED,
    STORED,
    DESCRIBED,
    DESCRIBED_T,
    TOTAL,
    PLANNED,
    VARIANTS
} variant_t;

double cpu_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static size_t method_count(void)
{
    size_t count = 0;
    while (fid_method_names[count])
        count++;
    return count;
}

size_t path_count(void)
{
    return ALL_FORMS + VARIANTS + method_count();
}

static job_t job_in_form(size_t form, size_t rows)
{
    if (form < FORM_COUNT)
        return form_job((form_t)form, rows);
    job_t job = empty_job(rows);
    double *z = draw_z(rows, 0.3, 1, 2.5), *a = NEW(double, rows), *b = NEW(double, rows);
    EACH(row, rows) {
        double size = 3 + (double)pick(200);
        a[row] = form == SOLVED_DF    ? z[row]
                 : form == LIMITS     ? z[row] - 2
                 : form == MEANS      ? 100 + z[row] / sqrt(size)
                 : form == WIDE_CHISQ ? z[row] * z[row] + gsl_ran_chisq(generator, size - 1)
                                      : gsl_ran_poisson(generator, size * exp(z[row] / 20));
        b[row] = form == SOLVED_DF ? 2 * gsl_cdf_tdist_Q(fabs(z[row]), size)
                 : form == LIMITS  ? z[row] + 2
                                   : size;
    }
    static const fid_column_id_t pairs[ALL_FORMS][2] = {
        [SOLVED_DF] = {FID_COLUMN_T, FID_COLUMN_P},
        [LIMITS] = {FID_COLUMN_CI_LOWER, FID_COLUMN_CI_UPPER},
        [COUNTS] = {FID_COLUMN_SUCCESSES, FID_COLUMN_CONTROL_SUCCESSES},
        [MEANS] = {FID_COLUMN_MEAN, FID_COLUMN_N},
        [EVENTS] = {FID_COLUMN_OBSERVED, FID_COLUMN_EXPECTED},
        [WIDE_CHISQ] = {FID_COLUMN_CHISQ, FID_COLUMN_DF}};
    job.data.columns[pairs[form][0]] = column_of(a);
    job.data.columns[pairs[form][1]] = column_of(b);
    if (form == LIMITS)
        COLUMN(job, ESTIMATE) = column_of(z);
    if (form == COUNTS)
        COLUMN(job, TRIALS) = COLUMN(job, CONTROL_TRIALS) = constant(5000);
    if (form == MEANS) {
        COLUMN(job, SD) = COLUMN(job, CONTROL_SD) = constant(1);
        COLUMN(job, CONTROL_MEAN) = COLUMN(job, CONTROL_N) = constant(100);
    }
    return job;
}

static job_t significant_rows(size_t rows)
{
    double *z = NEW(double, rows);
    EACH(row, rows)
        z[row] = PICK(-1, 1) * (2 + gsl_ran_exponential(generator, 0.8));
    return z_job(rows, z);
}

static job_t job_with(variant_t variant, size_t rows)
{
    static const double locations[] = {-3, -1, 1, 2, 4}, planned[] = {0.1, 1, 10};
    bool is_t =
        variant == EXACT_T || variant == FOLDED_T || variant == FREE_T || variant == DESCRIBED_T;
    job_t job = variant == TRUNCATED || variant == CENSORED
                    ? significant_rows(rows)
                    : form_job(variant == FREE_T ? FORM_ONE_DF
                               : is_t            ? FORM_MANY_DF
                                                 : FORM_ESTIMATE,
                               rows);
    fid_options_t *options = &job.options;
    options->family = variant == FOLDED_NORMAL ? FID_FAMILY_FOLDED_NORMAL
                      : variant == FOLDED_T    ? FID_FAMILY_FOLDED_T
                      : is_t                   ? FID_FAMILY_T
                                               : FID_FAMILY_UNSET;
    options->locations = (fid_list_t){locations, variant == KNOWN ? COUNT(locations) : 0};
    options->n_components = variant == FREE ? 4 : variant == FREE_T ? 3 : NAN;
    options->pi0_uncertainty =
        variant == BOOTSTRAP ? FID_UNCERTAINTY_BOOTSTRAP : FID_UNCERTAINTY_UNSET;
    options->draws = variant == DRAWS ? floor(fmin(1e6, 4e7 / (double)rows)) : NAN;
    options->null_model = variant == EMPIRICAL ? FID_NULL_EMPIRICAL : FID_NULL_UNSET;
    options->p_max = variant == TRUNCATED ? 0.05 : NAN;
    options->n_tests = variant == CENSORED ? 10 * (double)rows : NAN;
    options->describe = variant == DESCRIBED || variant == DESCRIBED_T || variant == PLANNED;
    options->total = variant == TOTAL ? FID_TOTAL_GAINS : FID_TOTAL_UNSET;
    options->plan_se = (fid_list_t){planned, variant == PLANNED ? COUNT(planned) : 0};
    if (variant == STORED) {
        job_t history = form_job(FORM_ESTIMATE, 500);
        history.options.method = FID_METHOD_UNSET;
        options->fit = describe(history)->stored;
    }
    return job;
}

job_t job_on_path(size_t path, size_t rows, size_t groups)
{
    about("path %zu, %zu rows in %zu groups", path, rows, groups);
    reseed(path);
    size_t variant = path - ALL_FORMS, method = variant - VARIANTS;
    job_t job = path < ALL_FORMS     ? job_in_form(path, rows)
                : variant < VARIANTS ? job_with((variant_t)variant, rows)
                                     : form_job(FORM_ESTIMATE, rows);
    job.options.method = path < ALL_FORMS + VARIANTS ? FID_METHOD_UNSET : (fid_method_t)method;
    if (job.options.method == FID_METHOD_GIVEN)
        COLUMN(job, LFDR) = constant(0.5);
    if (groups > 0 && !job.options.fit) {
        uint32_t *group = NEW(uint32_t, rows);
        EACH(row, rows)
            group[row] = (uint32_t)(row % groups);
        job.data.group = group;
        job.data.groups = groups;
    }
    return job;
}
