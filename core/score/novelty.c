/* A stored fit has no component for a kind of effect that it never saw, and would call it null.
 *
 * At the maximum of the likelihood, every one of the N fitted rows has f(x) >= g(x) / N for every
 * grid component g. A new row with f(x) < g(x) / (N + 1) would, in a refit, get a component that
 * makes up the difference. So that difference is added to its density as a real effect. The rule
 * is continuous, and leaves every fitted row as it was. Known and free locations give no such
 * bound, so there it applies only outside the fitted range. */
#include "score/scoring.h"

#include "score/tile.h"

/* A fit from rounded values must still cover the rows before rounding. */
#define RANGE_MARGIN 0.05

typedef struct {
    const fid_scoring_t *scoring;
    fid_basis_t grid;
    fid_atom_t best;
} novelty_t;

/* log(g(x) / (N + 1) / f(x)), for the grid's best g. */
static void log_surprise(const void *context, const double *position, const double *df,
                         size_t count, double *out)
{
    const novelty_t *novelty = context;
    const fid_mixture_t *mixture = novelty->scoring->mixture;
    fid_tile_t tile;
    for (size_t first = 0; first < count; first += FID_TILE) {
        double *part = out + first, log_rows = log1p(mixture->fit.n);
        size_t rows =
            fid_tile_load(&tile, &mixture->basis, position + first, df + first, count - first);
        fid_tile_density(&tile, &novelty->best, part);
        fid_log_each(part, rows);
        fid_add_scaled(part, 1, tile.densities.log_scale, rows);
        fid_tile_load(&tile, &novelty->grid, position + first, df + first, rows);
        for (size_t i = 0; i < rows; i++)
            part[i] = tile.densities.log_scale[i] - log_rows - part[i];
    }
}

/* log(g(x) / the null's density) */
static void log_evidence(const void *context, const double *position, const double *df,
                         size_t count, double *out)
{
    const novelty_t *novelty = context;
    fid_tile_t tile;
    for (size_t first = 0; first < count; first += FID_TILE) {
        size_t rows =
            fid_tile_load(&tile, &novelty->grid, position + first, df + first, count - first);
        for (size_t i = 0; i < rows; i++)
            out[first + i] = -tile.densities.log_null[i];
    }
}

/* Turns surprises into shares, and says whether any row has one. */
static bool find_shares(const fid_scoring_t *scoring, double *share)
{
    const fid_fit_t *fit = &scoring->mixture->fit;
    bool any = false;
    for (size_t row = 0; row < scoring->sample->rows; row++) {
        double position =
            fid_kernel_position(&scoring->mixture->kernel, scoring->sample->position[row]);
        bool novel = share[row] > 0 &&
                     (fit->model == FID_MODEL_GRID || position < fit->lowest - RANGE_MARGIN ||
                      position > fit->highest + RANGE_MARGIN);
        share[row] = novel ? -expm1(-share[row]) : 0;
        any |= novel;
    }
    return any;
}

fid_status_t fid_score_novelty(fid_scoring_t *scoring)
{
    const fid_mixture_t *mixture = scoring->mixture;
    size_t rows = scoring->sample->rows;
    novelty_t novelty = {.scoring = scoring, .best = fid_atom_of(&mixture->fit.mle)};
    fid_basis_init_grid(&novelty.grid, &mixture->kernel, -INFINITY, INFINITY);
    double *share = FID_TAKE(scoring->work->scratch, double, rows);
    FID_TRY(fid_work_memory(scoring->work));
    FID_TRY(fid_score_smooth(scoring, log_surprise, &novelty, NULL, share));
    if (!find_shares(scoring, share))
        return FID_OK;
    double *odds = FID_TAKE(scoring->work->scratch, double, rows);
    FID_TRY(fid_work_memory(scoring->work));
    FID_TRY(fid_score_smooth(scoring, log_evidence, &novelty, NULL, odds));
    for (size_t row = 0; row < rows; row++)
        odds[row] =
            share[row] > 0 ? share[row] * exp(fid_min(odds[row], 700)) / (mixture->fit.n + 1) : 0;
    scoring->novel_odds = odds;
    scoring->novel_share = share;
    return FID_OK;
}
