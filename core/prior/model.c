/* In a table that was cut, a row from component j was sent with chance K_ij. Let E_j be its mean
 * over all the tests, whose standard errors are those of the rows sent, each weighted by 1 over its
 * chance of being sent. If the number of unseen tests is known they make one more row, with
 * likelihood 1 - E_j. Otherwise the counts are of rows sent, with likelihood L_ij / E_j, and a
 * weight is count / E_j. Each solution gives a better E. */
#include "prior/model.h"

#include "maths/vector.h"

enum { SELECTION_ROUNDS = 5 };

/* The finest bumps, in the standard errors of the most precise rows. */
#define FINEST_SCALE 0.6
/* How many rows' worth of belief keeps the pseudo-counts for large effects as they are. */
#define LARGE_BELIEF 1.5

/* Writes each bin's u, and lays the components out to suit them. */
static void lay_out(fid_prior_t *prior, const fid_bins_t *bins, double step, double *u)
{
    double fourth_powers = 0, reach = 0;
    for (size_t i = 0; i < bins->count; i++)
        u[i] = fid_prior_log_precision(prior, bins->rows[i].log_se);
    fid_exp_each(u, bins->count);
    for (size_t i = 0; i < bins->count; i++) {
        fourth_powers += bins->weight[i] * (u[i] * u[i]) * (u[i] * u[i]);
        reach = fid_max(reach, fid_prior_reach(bins->rows[i], u[i]));
    }
    double high_precision = sqrt(sqrt(fourth_powers / bins->total));
    fid_components_init(&prior->components, FINEST_SCALE / high_precision, step, reach, 0);
}

static fid_status_t solve_whole(fid_prior_model_t *model, double tolerance, const fid_work_t *work)
{
    FID_TRY(fid_counts_solve(&model->problem, tolerance, work, model->counts));
    for (size_t j = 0; j < model->problem.size; j++)
        model->prior.weight[j] = model->counts[j];
    return FID_OK;
}

static void find_exposure(const fid_prior_model_t *model, const fid_bins_t *bins, double *exposure)
{
    size_t size = model->problem.size;
    double total = 0;
    fid_fill(exposure, size, 0);
    for (size_t i = 0; i < bins->count; i++) {
        const double *chances = model->chances + i * size;
        double tests = bins->weight[i] / fid_dot_padded(chances, model->prior.weight, size);
        fid_add_scaled(exposure, tests, chances, size);
        total += tests;
    }
    /* The side that a one-sided cut hides gets no more benefit of the doubt than 0 does. */
    for (size_t j = size; j-- > 0;)
        exposure[j] = fid_max(exposure[j], exposure[0]) / total;
}

static fid_status_t solve_selected(fid_prior_model_t *model, const fid_bins_t *bins, double unseen,
                                   double *likelihood, double tolerance, const fid_work_t *work)
{
    fid_prior_t *prior = &model->prior;
    size_t size = model->problem.size;
    for (size_t j = 0; j < size; j++)
        prior->weight[j] = prior->components.pseudo_count[j];
    for (int round = 0; round < SELECTION_ROUNDS; round++) {
        double exposure[FID_MAX_COMPONENTS];
        find_exposure(model, bins, exposure);
        for (size_t j = 0; unseen > 0 && j < size; j++)
            likelihood[bins->count * size + j] = fid_max(1 - exposure[j], 1e-100);
        for (size_t j = 0; unseen == 0 && j < size; j++) {
            double row_weight = 1 / exposure[j];
            for (size_t i = 0; i < bins->count; i++)
                likelihood[i * size + j] *= row_weight / prior->row_weight[j];
            prior->row_weight[j] = row_weight;
        }
        FID_TRY(fid_counts_solve(&model->problem, tolerance, work, model->counts));
        for (size_t j = 0; j < size; j++)
            prior->weight[j] = model->counts[j] * prior->row_weight[j];
    }
    return FID_OK;
}

/* A one-sided cut shows almost nothing of the other side, yet noisy rows do come from there. It is
 * taken to hold at least half as many effects of each size. */
static void mirror_hidden_side(fid_prior_t *prior, fid_alternative_t alternative)
{
    size_t size = prior->components.count;
    for (size_t left = 1; left < size / 2; left++) {
        size_t hidden = alternative == FID_GREATER ? left : size - left;
        prior->weight[hidden] = fid_max(prior->weight[hidden], prior->weight[size - hidden] / 2);
    }
}

static fid_status_t fit_selected(fid_prior_model_t *model, const fid_bins_t *bins,
                                 const fid_cut_t *cut, const double *u, double *likelihood,
                                 double tolerance, const fid_work_t *work)
{
    size_t size = model->problem.size;
    double *chances = FID_TAKE(work->scratch, double, bins->count *size);
    double *weight = FID_TAKE(work->scratch, double, bins->count + 1);
    FID_TRY(fid_work_memory(work));
    for (size_t i = 0; i < bins->count; i++) {
        FID_TRY(fid_work_time(work));
        fid_selection_chances(cut, &model->prior.components, u[i], bins->rows[i].df,
                              chances + i * size);
        weight[i] = bins->weight[i];
    }
    model->chances = chances;
    if (cut->unseen > 0) {
        weight[model->problem.rows++] = cut->unseen;
        model->problem.weight = weight;
        model->problem.total += cut->unseen;
    }
    FID_TRY(solve_selected(model, bins, cut->unseen, likelihood, tolerance, work));
    if (cut->alternative != FID_TWO_SIDED)
        mirror_hidden_side(&model->prior, cut->alternative);
    return FID_OK;
}

fid_status_t fid_prior_model_fit(fid_prior_model_t *model, const fid_bins_t *bins,
                                 const fid_cut_t *cut, double step, double tolerance,
                                 const fid_work_t *work)
{
    fid_prior_t *prior = &model->prior;
    double *u = FID_TAKE(work->scratch, double, bins->count);
    FID_TRY(fid_work_memory(work));
    lay_out(prior, bins, step, u);
    size_t size = prior->components.count;
    double *likelihood = FID_TAKE(work->scratch, double, (bins->count + 1) * size);
    FID_TRY(fid_work_memory(work));
    for (size_t i = 0; i < bins->count; i++) {
        if (i % FID_BLOCK == FID_BLOCK - 1)
            FID_TRY(fid_work_time(work));
        fid_prior_likelihood(prior, bins->rows[i], u[i], likelihood + i * size);
    }
    model->problem = (fid_counting_t){
        bins->count, size, likelihood, bins->weight, prior->components.pseudo_count, bins->total};
    model->counts[0] = NAN;
    model->chances = NULL;
    fid_fill(prior->row_weight, size, 1);
    if (!fid_cut_is_whole(cut))
        return fit_selected(model, bins, cut, u, likelihood, tolerance, work);

    return solve_whole(model, tolerance, work);
}

FID_VECTORISED double fid_prior_model_score(const fid_prior_model_t *model, const fid_bins_t *bins)
{
    const fid_prior_t *prior = &model->prior;
    size_t size = model->problem.size;
    double score = 0, ones[FID_MAX_COMPONENTS];
    fid_fill(ones, size, 1);
    for (size_t first = 0; first < bins->count; first += FID_BLOCK) {
        size_t count = fid_min_size(FID_BLOCK, bins->count - first);
        double density[FID_BLOCK], unscaled[FID_MAX_COMPONENTS], others[FID_MAX_COMPONENTS];
        for (size_t i = 0; i < count; i++) {
            size_t at = (first + i) * size;
            const double *likelihood = model->chances ? unscaled : model->problem.likelihood + at;
            for (size_t j = 0; model->chances && j < size; j++)
                unscaled[j] = model->problem.likelihood[at + j] / prior->row_weight[j];
            fid_prior_without_row(prior, likelihood,
                                  fid_dot_padded(likelihood, prior->weight, size), others);
            density[i] =
                fid_dot_padded(likelihood, others, size) /
                (fid_dot_padded(model->chances ? model->chances + at : ones, others, size) +
                 prior->components.large_beyond);
        }
        fid_log_each(density, count);
        score += fid_dot(bins->weight + first, density, count);
    }
    return score;
}

/* A gamma prior on the factor, updated by how many rows the large pseudo-counts explain against how
 * many they would be expected to. Updating again and again would go further; the power of 3/2
 * stands in for that. */
FID_VECTORISED static double large_factor(const fid_prior_model_t *model, const fid_bins_t *bins)
{
    const fid_prior_t *prior = &model->prior;
    const fid_components_t *components = &prior->components;
    size_t size = model->problem.size;
    double found = 0, large = components->large_beyond, all = large - 1;
    for (size_t j = 0; j < size; j++) {
        large += components->large[j];
        all += model->counts[j];
    }
    for (size_t i = 0; i < bins->count; i++) {
        const double *likelihood = model->problem.likelihood + i * size;
        double others[FID_MAX_COMPONENTS];
        fid_prior_without_row(prior, likelihood, fid_dot_padded(likelihood, prior->weight, size),
                              others);
        found += bins->weight[i] * fid_dot_padded(likelihood, components->large, size) /
                 fid_dot_padded(likelihood, others, size);
    }
    double share = 1 - 1 / bins->total;
    double expected = bins->total * large / all;
    double ratio = fid_min((LARGE_BELIEF + share * found) / (LARGE_BELIEF + share * expected), 1);
    return ratio * sqrt(ratio);
}

fid_status_t fid_prior_model_adapt(fid_prior_model_t *model, const fid_bins_t *bins,
                                   double tolerance, const fid_work_t *work)
{
    fid_components_scale_large(&model->prior.components, large_factor(model, bins));
    return solve_whole(model, tolerance, work);
}
