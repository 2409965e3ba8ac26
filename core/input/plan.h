/* Options with their defaults filled in, checked against each other and against the data. */
#ifndef FID_PLAN_H
#define FID_PLAN_H

#include "form/form.h"

/* A probability and its complement, each with its own digits. */
typedef struct {
    double below, above;
} fid_tail_t;

typedef struct {
    fid_choices_t choices;
    fid_reading_t reading;
    fid_kernel_t kernel;
    fid_model_t model;
    fid_method_t method;
    fid_shape_t shape;
    bool empirical_null, bootstrap;
    bool p_max_given, describe, plot;
    double limit_level, null_band, fdr, threshold, seed;
    double null_mean, null_sd; /* NaN under the theoretical null, and until estimated */
    fid_tail_t lower_tail, upper_tail;
    size_t draws, free_locations;
    fid_list_t locations;
    const fid_fit_t *fit;
} fid_plan_t;

FID_MUST_USE fid_status_t fid_plan_make(const fid_data_t *data, const fid_options_t *options,
                                        fid_plan_t *plan, fid_error_t *error);

/* The steps of fid_plan_make that have files of their own. */
FID_MUST_USE fid_status_t fid_options_check_ranges(const fid_options_t *options,
                                                   fid_error_t *error);
FID_MUST_USE fid_status_t fid_fit_check(const fid_fit_t *fit, fid_error_t *error);
FID_MUST_USE fid_status_t fid_plan_check_conflicts(const fid_data_t *data,
                                                   const fid_options_t *options,
                                                   const fid_plan_t *plan, fid_error_t *error);
FID_MUST_USE fid_status_t fid_plan_choose_fields(const fid_options_t *options, fid_plan_t *plan,
                                                 fid_error_t *error);

#define FID_FIELD(name) FID_BIT(FID_FIELD_##name)
#define FID_SET_FIELDS (FID_FIELD(LOWER) | FID_FIELD(UPPER) | FID_FIELD(INCLUDES_NULL))
#define FID_ORDINARY_FIELDS (FID_FIELD(CI_LOWER) | FID_FIELD(CI_UPPER))
#define FID_Q_FIELDS (FID_FIELD(Q_VALUE) | FID_FIELD(DISCOVERY))
#define FID_LFDR_LIMIT_FIELDS (FID_FIELD(LFDR_LOWER) | FID_FIELD(LFDR_UPPER))
#define FID_THRESHOLD_FIELDS (FID_FIELD(PROB_ABOVE) | FID_FIELD(PROB_BELOW))
#define FID_SIGN_FIELDS (FID_FIELD(PROB_POSITIVE) | FID_FIELD(PROB_NEGATIVE) | FID_FIELD(LFSR))

#define FID_TEST_FIELDS                                                                            \
    (FID_FIELD(DF) | FID_FIELD(Z) | FID_FIELD(P) | FID_FIELD(LFDR) | FID_FIELD(NULL_MASS) |        \
     FID_Q_FIELDS | FID_LFDR_LIMIT_FIELDS)

/* The fields that come from the hierarchical distribution, and so need the row's null mass. */
#define FID_MASS_FIELDS                                                                            \
    (FID_SET_FIELDS | FID_THRESHOLD_FIELDS | FID_SIGN_FIELDS | FID_FIELD(NULL_MASS) |              \
     FID_FIELD(MEAN) | FID_FIELD(SD) | FID_FIELD(MEDIAN) | FID_FIELD(RADIUS))

static inline bool fid_plan_wants(const fid_plan_t *plan, fid_fields_t fields)
{
    return (plan->choices.fields & fields) != 0;
}

/* Whether the method's null mass comes from the fitted mixture. */
static inline bool fid_plan_uses_mixture(const fid_plan_t *plan)
{
    return plan->method != FID_METHOD_CONFIDENCE && plan->method != FID_METHOD_HISTOGRAM &&
           plan->method != FID_METHOD_GIVEN;
}

#endif
