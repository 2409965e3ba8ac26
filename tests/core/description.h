/* The findings of a described table, as plain members. */
#ifndef TEST_DESCRIPTION_H
#define TEST_DESCRIPTION_H

#include "expect.h"

#include "input/fit.h"

typedef struct {
    size_t component_count;
    struct {
        double location, weight;
    } components[FID_MAX_LOCATIONS + 1];
    double log_likelihood, mass_at_0, mass_at_1;
    bool converged;
    fid_estimate_t real_effects;
    const fid_value_t *stored; /* the fit, as an option takes it */
    fid_fit_t fit;
} description_t;

/* NULL unless the table was described. */
const description_t *description_of(const fid_summary_t *summary);

fid_list_t numbers_in(const fid_value_t *object, const char *name);

#endif
