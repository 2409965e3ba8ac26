#include "fit/selection.h"

/* Tools round p before they cut at it, and may work it out a little differently. */
#define CUT_SLACK 0.05

/* Rows that were picked by something other than p may reach z = 0. The others are then taken to lie
 * this near to it, which can only make the results more cautious. */
#define NARROWEST_CUT 0.1

/* Beyond this, every row is real whatever the others were. */
#define FARTHEST_CUT 30.0

/* An empirical null is fitted to the centre, so it can spare only this share of the tests. */
#define MOST_UNSEEN_OF_CENTRE 0.02

double fid_selection_p_max(fid_alternative_t alternative, double z)
{
    fid_p_values(alternative, &z, 1);
    double p = fid_max(z, 1e-100), unit = exp10(floor(log10(p)) - 1);
    return ceil(p / unit - 1e-6) * unit;
}

static size_t weakest_row(const fid_sample_t *sample, fid_alternative_t alternative)
{
    size_t weakest = 0;
    double least = INFINITY;
    for (size_t row = 0; row < sample->rows; row++) {
        double score = fid_towards(alternative, sample->z[row]);
        weakest = score < least ? row : weakest;
        least = fid_min(least, score);
    }
    return weakest;
}

static fid_status_t check_cut(const fid_kernel_t *kernel, const fid_sample_t *sample,
                              size_t weakest, fid_error_t *error)
{
    double cut = fid_kernel_cut_score(kernel), p = sample->z[weakest];
    if (fid_towards(kernel->alternative, p) >= cut - CUT_SLACK * fid_max(fabs(cut), 1))
        return FID_OK;
    fid_p_values(kernel->alternative, &p, 1);
    return FID_FAIL_AT(
        error, FID_INVALID_VALUE, "p_max", weakest,
        "This row has p = %.3g, but `p_max` says that only rows with p up to %g were sent. Set it "
        "to the cut that was really used; `p_max=%.2g` takes in every row.",
        p, kernel->p_max, fid_selection_p_max(kernel->alternative, sample->z[weakest]));
}

static fid_status_t count_unseen(const fid_plan_t *plan, fid_sample_t *sample, fid_error_t *error)
{
    if (plan->options.n_tests < sample->total && !plan->fit)
        return FID_FAIL(error, FID_INVALID_OPTION, "n_tests",
                        "`n_tests` is %.0f, but %.0f rows were sent. It counts every test that was "
                        "run, these among them.",
                        plan->n_tests, sample->total);
    sample->unseen = fid_max(fid_or(plan->n_tests, 0) - sample->total, 0);
    fid_conflict_t conflict = {
        plan->empirical_null && sample->unseen > MOST_UNSEEN_OF_CENTRE * plan->n_tests,
        "null_model", "n_tests", "an empirical null comes from the weak rows, which were not sent"};
    return fid_refuse_conflicts(&conflict, 1, error);
}

fid_status_t fid_selection_settle(const fid_plan_t *plan, fid_sample_t *sample, fid_error_t *error)
{
    if (plan->kernel.p_max < 1 && sample->span.df_low < sample->span.df_high)
        return FID_FAIL(error, FID_CONFLICTING_OPTIONS, "p_max",
                        "`p_max` does not go with this `family` when `df` varies from row to row. "
                        "Give `n_tests`, use the normal family, or send `p`.");
    FID_TRY(count_unseen(plan, sample, error));
    fid_kernel_t stated = plan->kernel;
    if (sample->unseen > 0 && isnan(plan->null_sd))
        stated.p_max = fid_or(plan->options.p_max, 1);
    if (stated.p_max >= 1 && sample->unseen == 0)
        return FID_OK;
    size_t weakest = weakest_row(sample, stated.alternative);
    double cut = fid_towards(stated.alternative, sample->z[weakest]);
    if (stated.p_max < 1) {
        FID_TRY(check_cut(&stated, sample, weakest, error));
        cut = fid_min(cut, fid_kernel_cut_score(&stated));
    }
    sample->cut = fid_clamp(cut, NARROWEST_CUT, FARTHEST_CUT);
    return FID_OK;
}
