#include "fit/selection.h"

#include "maths/normal.h"

/* Tools round p before they cut at it, and may work it out a little differently. */
#define CUT_SLACK 0.05

static fid_status_t check_cut(const fid_plan_t *plan, const fid_sample_t *sample,
                              fid_error_t *error)
{
    if (sample->span.df_low < sample->span.df_high)
        return FID_FAIL(error, FID_CONFLICTING_OPTIONS, "p_max",
                        "`p_max` does not go with this `family` when `df` varies from row to row. "
                        "Use the normal family, or send `p`.");
    double cut = fid_kernel_cut_score(&plan->kernel),
           least = cut - CUT_SLACK * fid_max(fabs(cut), 1);
    for (size_t row = 0; row < sample->rows; row++) {
        double p = sample->z[row];
        if (!(fid_towards(plan->kernel.alternative, p) < least))
            continue;
        fid_p_values(plan->kernel.alternative, &p, 1);
        return FID_FAIL_AT(error, FID_INVALID_VALUE, "p_max", row,
                           "This row has p = %.3g, but `p_max` says that only rows with p up to %g "
                           "were sent. Set it to the cut that was really used.",
                           p, plan->kernel.p_max);
    }
    return FID_OK;
}

fid_status_t fid_selection_settle(const fid_plan_t *plan, fid_sample_t *sample, fid_error_t *error)
{
    return plan->kernel.p_max < 1 ? check_cut(plan, sample, error) : FID_OK;
}
