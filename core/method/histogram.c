/* Efron's (2007) LFDR with the theoretical null. The density of z is a Poisson regression of bin
 * counts on a natural cubic spline; pi0 matches the null to it between the quartiles; and
 * lfdr = pi0 phi(z) / f(z), at most 1. */
#include "method/paper.h"

#include "maths/cholesky.h"
#include "maths/vector.h"

enum { BINS = 120, TERMS = 8, LEAST_ROWS = 200 };

/* Rows farther than this from the median go in the end bins, so an outlier cannot stretch them. */
#define REACH 10.0

typedef struct {
    const fid_study_t *study;
    double low, high, counts[BINS];
    double log_fit[BINS];  /* of the expected counts */
    double log_null_scale; /* takes phi(z) to the nulls' expected count */
    double first_null, last_null;
    double *out;
} histogram_t;

static double bin_centre(const histogram_t *histogram, int bin)
{
    return histogram->low + (histogram->high - histogram->low) * (bin + 0.5) / BINS;
}

static double place_of(const histogram_t *histogram, double z)
{
    return (z - histogram->low) / (histogram->high - histogram->low) * BINS;
}

static void count_rows(histogram_t *histogram)
{
    const fid_sample_t *sample = histogram->study->sample;
    for (size_t row = 0; row < sample->rows; row++)
        if (!isnan(sample->z[row]))
            histogram->counts[(int)fid_clamp(place_of(histogram, sample->z[row]), 0, BINS - 1)] +=
                fid_column_at(sample->weight, row, 1);
    for (int bin = 0; !fid_kernel_has_sign(&histogram->study->mixture->kernel) && bin < BINS / 2;
         bin++)
        histogram->counts[bin] = histogram->counts[BINS - 1 - bin] =
            (histogram->counts[bin] + histogram->counts[BINS - 1 - bin]) / 2;
}

static double cube_above(double x, int knot)
{
    double excess = fid_max(x - (double)knot / (TERMS - 1), 0);
    return excess * excess * excess / (TERMS - 1 - knot);
}

/* Truncated cubes with even knots, combined to be straight at both ends. */
static void spline_terms(int bin, double *terms)
{
    double x = (double)bin / (BINS - 1);
    terms[0] = 1;
    terms[1] = x;
    for (int knot = 0; knot < TERMS - 2; knot++)
        terms[knot + 2] = cube_above(x, knot) - cube_above(x, TERMS - 2);
}

/* One step of iteratively reweighted least squares; returns the largest change in a count. */
static double reweigh(histogram_t *histogram)
{
    double normal[TERMS * TERMS] = {0}, right[TERMS] = {0}, terms[TERMS], change = 0;
    for (int bin = 0; bin < BINS; bin++) {
        double expected = exp(histogram->log_fit[bin]);
        spline_terms(bin, terms);
        for (size_t a = 0; a < TERMS; a++)
            fid_add_scaled(normal + a * TERMS, expected * terms[a], terms, TERMS);
        fid_add_scaled(right, expected * (histogram->log_fit[bin] - 1) + histogram->counts[bin],
                       terms, TERMS);
    }
    fid_cholesky(normal, TERMS, 1e-15);
    fid_cholesky_solve(normal, TERMS, right);
    for (int bin = 0; bin < BINS; bin++) {
        spline_terms(bin, terms);
        double log_fit = fid_clamp(fid_dot(terms, right, TERMS), -30, 30);
        change = fid_max(change, fabs(exp(log_fit) - exp(histogram->log_fit[bin])));
        histogram->log_fit[bin] = log_fit;
    }
    return change;
}

static double log_lfdr(const histogram_t *histogram, double z)
{
    double place = fid_clamp(place_of(histogram, z) - 0.5, 0, BINS - 1);
    int bin = (int)fid_min(place, BINS - 2);
    const double *ends = histogram->log_fit + bin;
    return histogram->log_null_scale - z * z / 2 - (ends[0] + (place - bin) * (ends[1] - ends[0]));
}

static void match_null(histogram_t *histogram, double total)
{
    double below = 0, fitted = 0, null = 0;
    for (int bin = 0; bin < BINS; bin++) {
        if (below + histogram->counts[bin] > total / 4 && below < 3 * total / 4) {
            fitted += exp(histogram->log_fit[bin]);
            null += exp(-pow(bin_centre(histogram, bin), 2) / 2);
        }
        below += histogram->counts[bin];
    }
    double most = total * (histogram->high - histogram->low) / BINS * exp(-FID_LOG_SQRT_2PI);
    histogram->log_null_scale = log(fid_min(fitted / null, most));
    /* Between bins where the estimate reaches 1, any dip is noise. */
    histogram->first_null = INFINITY;
    histogram->last_null = -INFINITY;
    for (int bin = 0; bin < BINS; bin++) {
        double z = bin_centre(histogram, bin);
        if (fabs(z) < 2 && log_lfdr(histogram, z) >= 0) {
            histogram->first_null = fid_min(histogram->first_null, z);
            histogram->last_null = z;
        }
    }
}

static void score_block(const void *context, size_t first, size_t count)
{
    const histogram_t *histogram = context;
    fid_alternative_t alternative = histogram->study->mixture->kernel.alternative;
    for (size_t row = first; row < first + count; row++) {
        double z = histogram->study->sample->z[row];
        bool null = fid_towards(alternative, z) < 0 ||
                    (z >= histogram->first_null && z <= histogram->last_null);
        histogram->out[row] = isnan(z) ? NAN : null ? 0 : fid_min(log_lfdr(histogram, z), 0);
    }
    fid_exp_each(histogram->out + first, count);
}

static fid_status_t score(const fid_study_t *study, double *out)
{
    const fid_sample_t *sample = study->sample;
    double median = fid_points_quantile(&study->mixture->points, 0.5);
    histogram_t histogram = {.study = study, .high = fid_min(sample->span.high, median + REACH)};
    histogram.low = fid_kernel_has_sign(&study->mixture->kernel)
                        ? fid_max(sample->span.low, median - REACH)
                        : -histogram.high;
    histogram.out = out;
    if (sample->total < LEAST_ROWS || !(histogram.high - histogram.low > 0.1))
        return FID_FAIL(
            study->work->error, FID_TOO_FEW_ROWS, "method",
            "`method=histogram` needs at least %d rows with a spread of values, and "
            "this table of %.0f cannot fill its bins. The default method works at any size.",
            LEAST_ROWS, sample->total);
    count_rows(&histogram);
    for (int bin = 0; bin < BINS; bin++)
        histogram.log_fit[bin] = log(histogram.counts[bin] + 0.1);
    for (int pass = 0; pass < 50 && reweigh(&histogram) > 1e-9 * sample->total;)
        pass++;
    match_null(&histogram, sample->total);
    if (isnan(fid_dot(histogram.log_fit, histogram.counts, BINS)))
        return FID_FAIL(
            study->work->error, FID_TOO_FEW_ROWS, "method",
            "`method=histogram` cannot smooth so few distinct values. Use the default method.");
    return fid_work_blocks(study->work, sample->rows, score_block, &histogram);
}

static fid_status_t fit(fid_study_t *study)
{
    if (study->scores.of[FID_SCORE_MASS])
        FID_TRY(score(study, study->scores.of[FID_SCORE_MASS]));
    return fid_paper_fit_shrunk(study);
}

static fid_status_t check(const fid_data_t *data, const fid_plan_t *plan, fid_error_t *error)
{
    (void)data;
    const char *whole = "the histogram method needs the whole table";
    const char *cut = fid_cut_option(&plan->cut);
    const fid_conflict_t conflicts[] = {
        {plan->fit != NULL, "method", "fit", whole},
        {cut != NULL, "method", cut, whole},
        {plan->kernel.family->has_df, "method", "family",
         "it works on z, so it needs a normal family"},
        {plan->empirical_null, "method", "null_model",
         "the histogram method uses the theoretical null"},
    };
    return fid_refuse_conflicts(conflicts, FID_COUNT_OF(conflicts), error);
}

const fid_method_descriptor_t fid_method_histogram = {
    .lacks = FID_NEEDS_LFDR_LIMITS,
    .lfdr = FID_SCORE_MASS,
    .check = check,
    .columns = fid_paper_columns,
    .fit = fit,
    .rows = fid_paper_rows,
    .mass = FID_SCORE_MASS,
    .averaged = fid_confidence_quadrature,
};
