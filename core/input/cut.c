#include "input/cut.h"

#include "maths/normal.h"

/* Tools round p before they cut at it, and may work it out a little differently. */
#define CUT_SLACK 0.05

/* Rows that were picked by something other than p may reach z = 0. The others are then taken to lie
 * this near to it, which can only make the results more cautious. */
#define NARROWEST_CUT 0.1

/* Beyond this, every row is real whatever the others were. */
#define FARTHEST_CUT 30.0

/* An empirical null is fitted to the centre, so it can spare only this share of the tests. */
#define MOST_UNSEEN_OF_CENTRE 0.02

bool fid_cut_is_stated(const fid_options_t *options)
{
    return !isnan(options->p_max) || !isnan(options->n_tests);
}

fid_cut_t fid_cut_of(const fid_options_t *options, const fid_fit_t *fit, double inferred,
                     fid_alternative_t alternative)
{
    return (fid_cut_t){.alternative = alternative,
                       .score = -INFINITY,
                       .p_max = fit ? fit->p_max : options->p_max,
                       .n_tests = fit ? NAN : fid_or(options->n_tests, inferred),
                       .is_inferred = isnan(options->n_tests)};
}

/* The number of tests says more than their cut does, so it comes first. */
bool fid_cut_truncates(const fid_cut_t *cut)
{
    return isnan(cut->n_tests) && cut->p_max < 1;
}

const char *fid_cut_option(const fid_cut_t *cut)
{
    return !isnan(cut->n_tests) ? "n_tests" : fid_cut_truncates(cut) ? "p_max" : NULL;
}

fid_status_t fid_cut_check_stored(const fid_options_t *options, const fid_fit_t *fit,
                                  fid_error_t *error)
{
    const fid_conflict_t conflicts[] = {
        {fid_differs(options->p_max, fid_or(fit->p_max, 1)), "p_max", "fit", FID_SETTLED_BY_FIT},
        {fid_differs(options->n_tests, fit->n), "n_tests", "fit", FID_SETTLED_BY_FIT},
    };
    return fid_refuse_conflicts(conflicts, FID_COUNT_OF(conflicts), error);
}

/* ---- For one sample ---- */

/* The least p, of two significant digits, that takes in a row with this z. */
static double p_max_for(fid_alternative_t alternative, double z)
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

static fid_status_t refuse_weak_row(const fid_cut_t *cut, size_t row, double z, fid_error_t *error)
{
    double p = z;
    fid_p_values(cut->alternative, &p, 1);
    return FID_FAIL_AT(
        error, FID_INVALID_VALUE, "p_max", row,
        "This row has p = %.3g, but `p_max` says that only rows with p up to %g were sent. Set it "
        "to the cut that was really used; `p_max=%.2g` takes in every row.",
        p, cut->p_max, p_max_for(cut->alternative, z));
}

static fid_status_t count_unseen(fid_cut_t *cut, double sent, fid_null_source_t null,
                                 fid_error_t *error)
{
    if (cut->n_tests < sent && !cut->is_inferred)
        return FID_FAIL(error, FID_INVALID_OPTION, "n_tests",
                        "`n_tests` is %.0f, but %.0f rows were sent. It counts every test that was "
                        "run, these among them.",
                        cut->n_tests, sent);
    cut->unseen = fid_max(fid_or(cut->n_tests, 0) - sent, 0);
    fid_conflict_t conflict = {
        null == FID_NULL_FITTED && cut->unseen > MOST_UNSEEN_OF_CENTRE * cut->n_tests, "null_model",
        "n_tests", "an empirical null comes from the weak rows, which were not sent"};
    return fid_refuse_conflicts(&conflict, 1, error);
}

fid_status_t fid_cut_settle(fid_cut_t *cut, const fid_sample_t *sample, fid_null_source_t null,
                            fid_error_t *error)
{
    bool truncates = fid_cut_truncates(cut);
    if (truncates && sample->span.df_low < sample->span.df_high)
        return FID_FAIL(error, FID_CONFLICTING_OPTIONS, "p_max",
                        "`p_max` does not go with this `family` when `df` varies from row to row. "
                        "Give `n_tests`, use the normal family, or send `p`.");
    FID_TRY(count_unseen(cut, sample->total, null, error));
    if (!truncates && cut->unseen == 0)
        return FID_OK;
    size_t weakest = weakest_row(sample, cut->alternative);
    double least = fid_towards(cut->alternative, sample->z[weakest]), stated = INFINITY;
    if (cut->p_max < 1 && (truncates || null == FID_NULL_STANDARD)) {
        stated = -fid_normal_quantile(cut->p_max / (cut->alternative == FID_TWO_SIDED ? 2 : 1));
        if (least < stated - CUT_SLACK * fid_max(fabs(stated), 1))
            return refuse_weak_row(cut, weakest, sample->z[weakest], error);
    }
    cut->score =
        truncates ? stated : fid_clamp(fid_min(least, stated), NARROWEST_CUT, FARTHEST_CUT);
    return FID_OK;
}

void fid_cut_apply(const fid_cut_t *cut, fid_kernel_t *kernel)
{
    if (fid_cut_truncates(cut))
        fid_kernel_truncate(kernel, cut->score, cut->p_max);
    else if (cut->unseen > 0)
        fid_kernel_censor(kernel, cut->score, cut->unseen);
}

void fid_cut_store(const fid_cut_t *cut, fid_fit_t *fit)
{
    fit->n += cut->unseen;
    fit->p_max = isnan(cut->n_tests) ? cut->p_max : NAN;
}

void fid_cut_p_values(const fid_cut_t *cut, double *values, size_t count)
{
    fid_p_values(cut->alternative, values, count);
    for (size_t i = 0; fid_cut_truncates(cut) && i < count; i++)
        values[i] = fid_min(values[i] / cut->p_max, 1);
}

/* ---- A cut that was not declared ---- */

bool fid_cut_may_be_hidden(const fid_cut_t *cut)
{
    return cut->p_max != 1 && isnan(cut->n_tests);
}

fid_status_t fid_cut_refuse(const fid_hidden_cut_t *hidden, fid_error_t *error)
{
    return FID_FAIL(error, FID_FILTERED_INPUT, "p_max",
                    "%s. Analysed as it is, nearly every row would be called real. Send all the "
                    "rows, or say in `n_tests` how many tests were run, or set `p_max=%.2g`%s. If "
                    "nothing was removed, set `p_max=1`.",
                    hidden->finding, p_max_for(hidden->alternative, hidden->score), hidden->also);
}

void fid_cut_warn(const fid_hidden_cut_t *hidden, fid_warnings_t *warnings)
{
    fid_warn(warnings, "possibly_filtered", FID_NOWHERE,
             "%s. If only the significant or the positive results were sent, these results are far "
             "too confident: send all the rows, or set `n_tests`, or the cut: for a two-sided one, "
             "`p_max=%.2g`.",
             hidden->finding, p_max_for(FID_TWO_SIDED, hidden->score));
}
