/* se_power and noise are each the mean of three values, weighted by the exponentials of their
 * models' leave-one-out scores. */
#include "prior/learn.h"

#include "maths/vector.h"

enum { CANDIDATES = 3 };

/* In log-likelihood: enough to compare models, and enough to report. */
#define ROUGH 0.1
#define SETTLED 1e-4
/* Bumps this coarse choose se_power as well as finer ones do. */
#define POWER_STEP 0.8
/* A noisy se would be read as information about the effect. It is used only if the variance of
 * log se is this many times what the df account for. */
#define SE_SIGNAL_TO_NOISE 10.0
#define LEAST_ROWS_FOR_NOISE 20.0
/* Less noise would also make up for bumps that are wider than a common effect. So beyond a median z
 * of 1 the noises are compared on the finest grid, and beyond this not at all. */
#define FARTHEST_SHARED_ERROR 2.5
/* That a median z near 0 is an error which the rows share. A larger one is less likely to be. */
#define SHIFT_CHANCE 0.25

typedef struct {
    const fid_bins_t *bins;
    const fid_cut_t *cut;
    const fid_work_t *work;
    fid_prior_model_t *model;
} learning_t;

static fid_status_t fit(const learning_t *learning, double step, double tolerance)
{
    return fid_prior_model_fit(learning->model, learning->bins, learning->cut, step, tolerance,
                               learning->work);
}

/* Sets `setting`, a member of the model's prior, to the weighted mean of `values`. */
static fid_status_t average(const learning_t *learning, const double values[CANDIDATES],
                            double step, double handicap, double *setting, double *chance_of_first)
{
    double scores[CANDIDATES], best = -INFINITY, sum = 0, total = 0;
    for (int k = 0; k < CANDIDATES; k++) {
        fid_arena_t mark = *learning->work->scratch;
        *setting = values[k];
        FID_TRY(fit(learning, step, ROUGH));
        scores[k] = fid_prior_model_score(learning->model, learning->bins) - (k > 0 ? handicap : 0);
        best = fid_max(best, scores[k]);
        fid_arena_rewind(learning->work->scratch, &mark);
    }
    for (int k = 0; k < CANDIDATES; k++) {
        double weight = exp(scores[k] - best);
        sum += weight * values[k];
        total += weight;
    }
    *setting = sum / total;
    *chance_of_first = exp(scores[0] - best) / total;
    return FID_OK;
}

static bool se_is_informative(const fid_bins_t *bins)
{
    double spread = 0, noise = 0;
    for (size_t i = 0; i < bins->count; i++) {
        spread += bins->weight[i] * bins->rows[i].log_se * bins->rows[i].log_se;
        noise += bins->weight[i] / (2 * bins->rows[i].df);
    }
    return spread > SE_SIGNAL_TO_NOISE * noise + 1e-12 * bins->total;
}

/* About what the log-likelihood would gain from a peak at `centre` with half the noise variance,
 * by a score test on the normal rows' densities. */
static double gain_from_peak(const learning_t *learning, double centre)
{
    const fid_prior_model_t *model = learning->model;
    const fid_bins_t *bins = learning->bins;
    size_t size = model->problem.size;
    double total = 0, slope = 0, curvature = 0;
    for (size_t j = 0; j < size; j++)
        total += model->counts[j];
    for (size_t i = 0; i < bins->count; i++) {
        fid_row_t row = bins->rows[i];
        double density = fid_dot(model->problem.likelihood + i * size, model->counts, size) / total;
        double excess = fid_components_null_likelihood(row.t - centre, row.df, 0.5) / density - 1;
        slope += bins->weight[i] * excess;
        curvature += bins->weight[i] * excess * excess;
    }
    return slope > 0 ? slope * slope / (2 * curvature) : 0;
}

/* A centre narrower than the noise shows a shared error, or standard errors that are too large. */
static fid_status_t learn_noise(const learning_t *learning, double median_z, double step)
{
    static const double noises[CANDIDATES] = {1, 0.75, 0.5};
    /* Narrower noise also helps a grid to fit any sharp peak, so it must win clearly. */
    double rows = learning->bins->total, handicap = 4 + fid_min(0.004 * rows, 0.125 * sqrt(rows));
    if (rows < LEAST_ROWS_FOR_NOISE || fabs(median_z) > FARTHEST_SHARED_ERROR ||
        gain_from_peak(learning, median_z) < handicap / 2)
        return FID_OK;
    FID_TRY(average(learning, noises, fabs(median_z) < 1 ? FID_WIDEST_STEP : FID_NARROWEST_STEP,
                    handicap, &learning->model->prior.noise, &(double){0}));
    return fit(learning, step, ROUGH);
}

/* Classes of equal width, each at its mean. */
static void classify(const fid_bins_t *bins, fid_extent_t extent, fid_se_classes_t *classes)
{
    double low = fid_limited_log_se(extent.low.log_se);
    double width =
        fid_max((fid_limited_log_se(extent.high.log_se) - low) / FID_MAX_SE_CLASSES, 0.05);
    double sum[FID_MAX_SE_CLASSES] = {0}, weight[FID_MAX_SE_CLASSES] = {0};
    for (size_t i = 0; i < bins->count; i++) {
        double log_se = fid_limited_log_se(bins->rows[i].log_se);
        int place = (int)fid_clamp((log_se - low) / width, 0, FID_MAX_SE_CLASSES - 1);
        sum[place] += bins->weight[i] * log_se;
        weight[place] += bins->weight[i];
    }
    classes->count = 0;
    for (int place = 0; place < FID_MAX_SE_CLASSES; place++) {
        if (weight[place] > 0) {
            classes->log_se[classes->count] = sum[place] / weight[place];
            classes->share[classes->count++] = fid_min(weight[place] / bins->total, 1);
        }
    }
}

fid_status_t fid_prior_learn(double median_z, const fid_cut_t *cut, const fid_work_t *work,
                             fid_learnt_t *learnt)
{
    static const double powers[CANDIDATES] = {0, 0.5, 1};
    const fid_estimates_t *estimates = &learnt->estimates;
    fid_prior_t *prior = &learnt->model.prior;
    prior->log_typical_se = fid_estimates_log_typical(estimates);
    learnt->extent = fid_estimates_extent(estimates, prior->log_typical_se);
    FID_TRY(fid_bins_make(estimates, prior->log_typical_se, &learnt->extent, FID_SE_BIN, work,
                          &learnt->bins));
    prior->lowest_log_se = learnt->extent.low.log_se;
    prior->highest_log_se = learnt->extent.high.log_se;
    prior->se_power = prior->noise = 1;
    prior->shift = prior->shift_chance = 0;
    prior->on_z_scale = prior->is_extrapolated = false;
    learnt->is_whole = fid_cut_is_whole(cut);
    classify(&learnt->bins, learnt->extent, &learnt->classes);

    learning_t learning = {&learnt->bins, cut, work, &learnt->model};
    double rows = learnt->bins.total;
    double step =
        fid_clamp(FID_WIDEST_STEP / sqrt(sqrt(rows / 100)), FID_NARROWEST_STEP, FID_WIDEST_STEP);
    double unrelated = 0;
    if (se_is_informative(&learnt->bins))
        FID_TRY(average(&learning, powers, POWER_STEP, 0, &prior->se_power, &unrelated));
    learnt->depends_on_se = unrelated < 0.05;
    FID_TRY(fit(&learning, step, learnt->is_whole ? ROUGH : SETTLED));

    /* The centre of a table that was cut says nothing of a shared error. */
    if (!learnt->is_whole)
        return FID_OK;
    prior->shift = median_z;
    prior->shift_chance = SHIFT_CHANCE * (1 - 1 / rows) * exp(-median_z * median_z / 3);
    FID_TRY(learn_noise(&learning, median_z, step));
    return fid_prior_model_adapt(&learnt->model, &learnt->bins, SETTLED, work);
}
