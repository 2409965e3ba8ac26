/* A stored fit has no component for a kind of effect that it never saw, and would call it null.
 *
 * At the maximum of the likelihood, every one of the N fitted rows has f(x) >= g(x) / N for every
 * grid component g. A new row with f(x) < g(x) / (N + 1) would, in a refit, get a component that
 * makes up the difference. So that difference is added to its density as a real effect. The rule
 * is continuous, and leaves every fitted row as it was. Known and free locations give no such
 * bound, so there it applies only outside the fitted range. */
#include "score/scoring.h"

#include "score/matrix.h"

/* A fit from rounded values must still cover the rows before rounding. */
#define RANGE_MARGIN 0.05

typedef struct {
    const fid_study_t *study;
    fid_basis_t grid;
    fid_mixing_t best;
} novelty_t;

/* log(g(x) / (N + 1) / f(x)), for the grid's best g. */
static void log_surprise(const void *context, const double *position, const double *df,
                         size_t count, double *out)
{
    const novelty_t *novelty = context;
    const fid_mixture_t *mixture = novelty->study->mixture;
    fid_matrix_t matrix;
    for (size_t first = 0; first < count; first += FID_MATRIX_ROWS) {
        double *part = out + first, log_rows = log1p(mixture->fit.n);
        size_t rows =
            fid_matrix_load(&matrix, &mixture->basis, position + first, df + first, count - first);
        fid_matrix_density(&matrix, &novelty->best, part);
        fid_log_each(part, rows);
        fid_add_scaled(part, 1, matrix.densities.log_scale, rows);
        fid_matrix_load(&matrix, &novelty->grid, position + first, df + first, rows);
        for (size_t i = 0; i < rows; i++)
            part[i] = matrix.densities.log_scale[i] - log_rows - part[i];
    }
}

/* log(g(x) / the null's density) */
static void log_evidence(const void *context, const double *position, const double *df,
                         size_t count, double *out)
{
    const novelty_t *novelty = context;
    fid_matrix_t matrix;
    for (size_t first = 0; first < count; first += FID_MATRIX_ROWS) {
        size_t rows =
            fid_matrix_load(&matrix, &novelty->grid, position + first, df + first, count - first);
        for (size_t i = 0; i < rows; i++)
            out[first + i] = -matrix.densities.log_null[i];
    }
}

/* Turns surprises into shares, and says whether any row has one. */
static bool find_shares(const fid_study_t *study, double *share)
{
    const fid_fit_t *fit = &study->mixture->fit;
    bool any = false;
    for (size_t row = 0; row < study->sample->rows; row++) {
        double position =
            fid_kernel_position(&study->mixture->kernel, study->sample->position[row]);
        bool novel = share[row] > 0 &&
                     (fit->model == FID_MODEL_GRID || position < fit->lowest - RANGE_MARGIN ||
                      position > fit->highest + RANGE_MARGIN);
        share[row] = novel ? -expm1(-share[row]) : 0;
        any |= novel;
    }
    return any;
}

fid_status_t fid_score_novelty(fid_study_t *study)
{
    const fid_mixture_t *mixture = study->mixture;
    size_t rows = study->sample->rows;
    novelty_t novelty = {.study = study, .best = fid_mixing_of(&mixture->fit.mle)};
    fid_basis_init_grid(&novelty.grid, &mixture->kernel, -INFINITY, INFINITY);
    double *share = FID_TAKE(study->work->scratch, double, rows);
    FID_TRY(fid_work_memory(study->work));
    FID_TRY(fid_score_smooth(study, log_surprise, &novelty, NULL, share));
    if (!find_shares(study, share))
        return FID_OK;
    double *odds = FID_TAKE(study->work->scratch, double, rows);
    FID_TRY(fid_work_memory(study->work));
    FID_TRY(fid_score_smooth(study, log_evidence, &novelty, NULL, odds));
    for (size_t row = 0; row < rows; row++)
        odds[row] =
            share[row] > 0 ? share[row] * exp(fid_min(odds[row], 700)) / (mixture->fit.n + 1) : 0;
    study->novel_odds = odds;
    study->novel_share = share;
    return FID_OK;
}
