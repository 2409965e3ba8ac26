/* Seeded tables, with the options to analyse them under. */
#ifndef TEST_JOBS_H
#define TEST_JOBS_H

#include "expect.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_randist.h>

typedef struct {
    fid_data_t data;
    fid_options_t options;
    const fid_host_t *host;
} job_t;

#define COLUMN(job, name) (job).data.columns[FID_COLUMN_##name]

extern gsl_rng *generator;
void reseed(size_t seed);
bool chance(double probability);
size_t pick(size_t count);
double pick_from(fid_list_t values);
#define PICK(...) pick_from(LIST(__VA_ARGS__))

/* Unit normal noise, to which a share of the rows add an effect from N(centre, spread^2). */
double *draw_z(size_t rows, double share, double centre, double spread);

fid_column_t column_of(const double *values);
fid_column_t constant(double value);

/* These ask for every field that the data can give. */
job_t empty_job(size_t rows);
job_t z_job(size_t rows, const double *z);
job_t list_job(fid_list_t z);
job_t eight_schools(size_t rows);

typedef enum {
    FORM_Z,
    FORM_ESTIMATE,
    FORM_ONE_DF,
    FORM_MANY_DF,
    FORM_P,
    FORM_CHISQ,
    FORM_VECTOR,
    FORM_COUNT
} form_t;

/* A table in which about a third of the effects are real. */
job_t form_job(form_t form, size_t rows);

/* Any family, alternative, model and method that go together. */
void vary_options(job_t *job);

/* Reseeds, names the case, and varies the size and the options; the seed sets the form. */
job_t random_job(size_t seed);

/* These rows of the job, in this order. */
job_t with_rows(job_t job, const size_t *rows, size_t count);
job_t with_range(job_t job, size_t first, size_t count);
void scale_column(job_t *job, fid_column_id_t id, double factor);

#endif
