/* Seeded tables for the posterior. */
#ifndef TEST_POSTERIOR_JOBS_H
#define TEST_POSTERIOR_JOBS_H

#include "results.h"

#define PLACES (FIELD_BIT(LOWER) | FIELD_BIT(UPPER) | FIELD_BIT(MEDIAN) | FIELD_BIT(SHRUNK))
#define CHANCES                                                                                    \
    (FIELD_BIT(NULL_MASS) | FIELD_BIT(PROB_POSITIVE) | FIELD_BIT(PROB_NEGATIVE) |                  \
     FIELD_BIT(PROB_ABOVE) | FIELD_BIT(PROB_BELOW) | FIELD_BIT(PROB_REPLICATE))

/* The same table under the posterior, declared whole, and with a threshold. */
job_t under_posterior(job_t job);

/* Reseeds and names the case. The seed sets the form: z, or estimates with no, one or many df. */
job_t posterior_job(size_t seed, size_t rows);

/* A size on each side of the limits for exact rows, bins and the lattice. */
size_t size_of_case(size_t seed);

/* As expect_same, for fields in the effects' units, with the tolerance in standard errors. */
void expect_same_places(const result_t *actual, const result_t *expected, fid_fields_t fields,
                        double tolerance);

/* A member of the findings' `total`. */
double total_of(const fid_summary_t *summary, const char *name);

#endif
