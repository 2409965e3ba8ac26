#include "check/checks.h"

#include "method/method.h"

typedef enum {
    ALWAYS,
    WHEN_FITTED, /* not against a stored fit, which stands however the rows were picked */
    WHEN_POOLED  /* nor if each row's results are its own */
} occasion_t;

static const struct {
    fid_check_t *run;
    occasion_t occasion;
} checks[] = {
    {fid_check_filtering, WHEN_POOLED},
    {fid_check_bunching, WHEN_FITTED},
    {fid_check_centre, WHEN_POOLED},
    {fid_check_ties, WHEN_POOLED},
    {fid_check_fit, ALWAYS},
};

fid_status_t fid_checks_run(const fid_study_t *study)
{
    const fid_plan_t *plan = study->plan;
    bool pooled = !plan->method->stands_alone || fid_plan_needs(plan, FID_NEEDS_POOLING);
    occasion_t reached = plan->fit ? ALWAYS : pooled ? WHEN_POOLED : WHEN_FITTED;
    for (size_t i = 0; i < FID_COUNT_OF(checks); i++)
        if (checks[i].occasion <= reached)
            FID_TRY(checks[i].run(study));
    return FID_OK;
}
