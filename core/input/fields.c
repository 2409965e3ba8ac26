/* Which results these data and options can give. */
#include "input/plan.h"

#define VECTOR_FIELDS (FID_TEST_FIELDS | FID_FIELD(RADIUS) | FID_FIELD(INCLUDES_NULL))

fid_status_t fid_plan_choose_fields(const fid_options_t *options, fid_plan_t *plan,
                                    fid_error_t *error)
{
    bool vector = plan->reading.dimension > 0;
    const struct {
        bool applies;
        fid_fields_t lost;
        fid_status_t status;
        const char *reason;
    } limits[] = {
        {!plan->reading.has_effects && !plan->reading.squared, ~FID_TEST_FIELDS, FID_MISSING_COLUMN,
         "`p` alone has no effect size and no intervals. Send `estimate` with `se`, or ask for "
         "LFDRs and q-values only"},
        {!plan->reading.has_effects, ~FID_TEST_FIELDS, FID_MISSING_COLUMN,
         "`chisq` has no effect size and no intervals. Send `estimate` with `se` or `covariance`, "
         "or ask for LFDRs and q-values only"},
        {vector, ~VECTOR_FIELDS, FID_CONFLICTING_OPTIONS,
         "with `covariance` the set is an ellipsoid around the estimate. Put `radius`, "
         "`includes_null` and `null_mass` in `fields`"},
        {!vector, FID_FIELD(RADIUS), FID_CONFLICTING_OPTIONS,
         "it describes vector estimates. Send `covariance`, or take it out of `fields`"},
        {isnan(plan->threshold), FID_THRESHOLD_FIELDS, FID_CONFLICTING_OPTIONS,
         "it needs `threshold`. Set that, or take it out of `fields`"},
        {!fid_plan_uses_mixture(plan), FID_LFDR_LIMIT_FIELDS, FID_CONFLICTING_OPTIONS,
         "this `method` takes no LFDR from the mixture. Change it, or change `fields`"},
    };
    plan->choices.fields = (options->fields | options->optional_fields) & FID_ALL_FIELDS;
    for (size_t i = 0; i < sizeof limits / sizeof *limits; i++) {
        fid_fields_t lost = limits[i].applies ? limits[i].lost & FID_ALL_FIELDS : 0;
        if (options->fields & lost)
            return FID_FAIL(error, limits[i].status, "fields", "There is no `%s`: %s.",
                            fid_field_names[__builtin_ctzll(options->fields & lost)],
                            limits[i].reason);
        plan->choices.fields &= ~lost;
    }
    return FID_OK;
}
