#include "jobs.h"

gsl_rng *generator;

void reseed(size_t seed)
{
    if (!generator)
        generator = gsl_rng_alloc(gsl_rng_mt19937);
    gsl_rng_set(generator, seed + 1);
}

bool chance(double probability)
{
    return gsl_rng_uniform(generator) < probability;
}

size_t pick(size_t count)
{
    return gsl_rng_uniform_int(generator, count);
}

double pick_from(fid_list_t values)
{
    return values.values[pick(values.count)];
}

double *draw_z(size_t rows, double share, double centre, double spread)
{
    double *z = NEW(double, rows);
    EACH(row, rows) {
        z[row] = gsl_ran_ugaussian(generator);
        if (chance(share))
            z[row] += centre + gsl_ran_gaussian(generator, spread);
    }
    return z;
}

fid_column_t column_of(const double *values)
{
    return (fid_column_t){values, false};
}

fid_column_t constant(double value)
{
    return (fid_column_t){COPY(double, &value, 1), true};
}

job_t empty_job(size_t rows)
{
    job_t job = {.data.rows = rows, .options = fid_options_default()};
    job.options.method = FID_METHOD_PROPAGATED;
    job.options.optional_fields = FID_ALL_FIELDS;
    return job;
}

job_t z_job(size_t rows, const double *z)
{
    job_t job = empty_job(rows);
    COLUMN(job, Z) = column_of(z);
    return job;
}

job_t list_job(fid_list_t z)
{
    return z_job(z.count, COPY(double, z.values, z.count));
}

/* Rubin (1981), Estimation in parallel randomized experiments, Table 1, to whole points. */
job_t eight_schools(size_t rows)
{
    static const double estimate[] = {28, 8, -3, 7, -1, 1, 18, 12};
    static const double se[] = {15, 10, 16, 11, 9, 11, 10, 18};
    job_t job = empty_job(rows);
    COLUMN(job, ESTIMATE) = column_of(estimate);
    COLUMN(job, SE) = column_of(se);
    return job;
}

static job_t estimate_job(form_t form, size_t rows, double *z)
{
    double *se = NEW(double, rows), *df = NEW(double, rows), common = PICK(3, 7.5, 60);
    EACH(row, rows) {
        se[row] = gsl_ran_lognormal(generator, 0, 1);
        df[row] = form == FORM_MANY_DF ? gsl_ran_flat(generator, 4, 30) : common;
        z[row] *= se[row];
        if (form != FORM_ESTIMATE)
            z[row] /= sqrt(gsl_ran_chisq(generator, df[row]) / df[row]);
    }
    job_t job = empty_job(rows);
    COLUMN(job, ESTIMATE) = column_of(z);
    COLUMN(job, SE) = column_of(se);
    COLUMN(job, DF) = column_of(form == FORM_ESTIMATE ? NULL : df);
    return job;
}

/* Each row is L (z, noise), with covariance L L' for L = [2 0; 1 3]. */
static job_t vector_job(size_t rows, const double *z)
{
    static const double covariance[] = {4, 2, 2, 10};
    double *estimate = NEW(double, 2 * rows);
    EACH(row, rows) {
        estimate[2 * row] = 2 * z[row];
        estimate[2 * row + 1] = z[row] + gsl_ran_gaussian(generator, 3);
    }
    job_t job = empty_job(rows);
    job.data.dimension = 2;
    COLUMN(job, ESTIMATE) = column_of(estimate);
    COLUMN(job, COVARIANCE) = (fid_column_t){covariance, true};
    return job;
}

job_t form_job(form_t form, size_t rows)
{
    double *z = draw_z(rows, 0.3, 1, 2.5);
    if (form == FORM_Z)
        return z_job(rows, z);
    if (form == FORM_VECTOR)
        return vector_job(rows, z);
    if (form != FORM_P && form != FORM_CHISQ)
        return estimate_job(form, rows, z);
    EACH(row, rows)
        z[row] = form == FORM_P ? 2 * gsl_cdf_ugaussian_Q(fabs(z[row]))
                                : z[row] * z[row] + gsl_ran_chisq(generator, 2);
    job_t job = empty_job(rows);
    job.data.columns[form == FORM_P ? FID_COLUMN_P : FID_COLUMN_CHISQ] = column_of(z);
    if (form == FORM_CHISQ)
        COLUMN(job, DF) = constant(3);
    return job;
}

static void vary_family(job_t *job)
{
    bool folded = chance(0.25), t = COLUMN(*job, DF).values && chance(0.5);
    if (COLUMN(*job, CHISQ).values || job->data.dimension > 0)
        return;
    if (t || folded)
        job->options.family = !t       ? FID_FAMILY_FOLDED_NORMAL
                              : folded ? FID_FAMILY_FOLDED_T
                                       : FID_FAMILY_T;
    if (!folded && chance(0.4))
        job->options.alternative = chance(0.5) ? FID_GREATER : FID_LESS;
}

void vary_options(job_t *job)
{
    static const double above[] = {1.5, 4}, below[] = {-4, -1.5};
    fid_options_t *options = &job->options;
    vary_family(job);
    if (chance(0.2))
        options->locations = (fid_list_t){options->alternative == FID_LESS ? below : above, 2};
    else if (chance(0.15))
        options->n_components = PICK(2, 3);
    if (chance(0.6))
        options->method = (fid_method_t)pick(FID_METHOD_CONFIDENCE + 1);
    if (chance(0.2))
        options->shape = FID_SHAPE_HIGHEST_DENSITY;
    options->level = PICK(NAN, 0.5, 0.99);
    options->threshold = gsl_ran_ugaussian(generator);
    options->p_max = 1;
}

job_t random_job(size_t seed)
{
    reseed(seed);
    job_t job = form_job((form_t)(seed % FORM_COUNT), (size_t)PICK(1, 2, 8, 40, 150, 400, 1500));
    vary_options(&job);
    const fid_options_t *options = &job.options;
    about("seed %zu (form %zu, %zu rows, %s, family %d, alternative %d, %zu known, %g free)", seed,
          seed % FORM_COUNT, job.data.rows, fid_method_names[options->method], options->family,
          options->alternative, options->locations.count, options->n_components);
    return job;
}

static size_t width_of(const fid_data_t *data, size_t column)
{
    size_t parts = data->dimension > 0 ? data->dimension : 1;
    return column == FID_COLUMN_ESTIMATE     ? parts
           : column == FID_COLUMN_COVARIANCE ? parts * parts
                                             : 1;
}

job_t with_rows(job_t job, const size_t *rows, size_t count)
{
    EACH(id, FID_COLUMN_KINDS) {
        fid_column_t *column = &job.data.columns[id];
        if (!column->values || column->constant)
            continue;
        size_t width = width_of(&job.data, id);
        double *values = NEW(double, count *width);
        EACH(i, count)
            memcpy(values + i * width, column->values + rows[i] * width, width * sizeof *values);
        column->values = values;
    }
    job.data.rows = count;
    return job;
}

job_t with_range(job_t job, size_t first, size_t count)
{
    size_t *rows = NEW(size_t, count);
    EACH(i, count)
        rows[i] = first + i;
    return with_rows(job, rows, count);
}

void scale_column(job_t *job, fid_column_id_t id, double factor)
{
    fid_column_t *column = &job->data.columns[id];
    if (!column->values)
        return;
    size_t count = (column->constant ? 1 : job->data.rows) * width_of(&job->data, id);
    double *values = NEW(double, count);
    EACH(i, count)
        values[i] = column->values[i] * factor;
    column->values = values;
}
