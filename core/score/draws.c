/* The paper's Monte Carlo (section 3.2): draw pi0 from K, then whether the row is null, then its
 * effect from its confidence distribution, and take empirical quantiles.
 *
 * All rows share one set of uniform draws. So equal rows get equal answers in any order, and the
 * draws are sorted once, not once a row. */
#include "score/scoring.h"

#include "maths/normal.h"
#include "maths/random.h"
#include "score/tile.h"
#include "sets/sets.h"
#include "support/sort.h"

enum { MOST_TASKS = 16, TASK_DRAWS = 1 << 20 };

typedef struct {
    const fid_scoring_t *scoring;
    const fid_plan_t *plan;
    const fid_scores_t *scores;
    fid_blend_t blend;
    size_t draws, tasks;
    /* For each draw, by rising effect: the effect as a normal score, the mixture, and the uniform
     * that decides whether the row is null. */
    double *effect, *uniform;
    uint32_t *atom;
    double *lfdr; /* [task][row of the tile][atom] */
} simulation_t;

static uint32_t draw_atom(const double *cumulative, size_t count, double uniform)
{
    size_t a = 0;
    for (size_t range = count; range > 1; range -= range / 2)
        a += cumulative[a + range / 2 - 1] < uniform ? range / 2 : 0;
    return (uint32_t)a;
}

static fid_status_t make_draws(simulation_t *simulation, const fid_work_t *work)
{
    size_t draws = simulation->draws, atoms = simulation->blend.count;
    gsl_rng generator;
    FID_TRY(fid_random_init(&generator, simulation->plan->seed, work->scratch));
    double *cumulative = FID_TAKE(work->scratch, double, atoms);
    fid_ranked_t *ranked = FID_TAKE(work->scratch, fid_ranked_t, draws);
    simulation->effect = FID_TAKE(work->scratch, double, draws);
    simulation->uniform = FID_TAKE(work->scratch, double, draws);
    simulation->atom = FID_TAKE(work->scratch, uint32_t, draws);
    FID_TRY(fid_work_memory(work));
    for (size_t a = 0; a < atoms; a++)
        cumulative[a] = simulation->blend.atoms[a].mass + (a > 0 ? cumulative[a - 1] : 0);
    for (size_t d = 0; d < draws; d++) {
        simulation->atom[d] = draw_atom(cumulative, atoms, gsl_rng_uniform_pos(&generator));
        simulation->uniform[d] = gsl_rng_uniform_pos(&generator);
        simulation->effect[d] = gsl_rng_uniform_pos(&generator);
    }
    FID_TRY(fid_rank(simulation->effect, draws, work, ranked, &draws));
    for (size_t d = 0; d < draws; d++)
        simulation->effect[d] = fid_normal_quantile(ranked[d].value);
    return FID_OK;
}

static inline bool is_real(const simulation_t *simulation, const double *lfdr, size_t d)
{
    return simulation->uniform[d] >= lfdr[simulation->atom[d]];
}

FID_VECTORISED static size_t count_real(const simulation_t *simulation, const double *lfdr)
{
    size_t real = 0;
    for (size_t d = 0; d < simulation->draws; d++)
        real += is_real(simulation, lfdr, d);
    return real;
}

/* The real draw of this rank from one end, if it is still on that end's side of the null. */
static double count_from_end(const simulation_t *simulation, const double *lfdr, double z,
                             size_t rank, bool from_top)
{
    for (size_t step = 0; step < simulation->draws; step++) {
        size_t d = from_top ? simulation->draws - 1 - step : step;
        if ((simulation->effect[d] > -z) != from_top)
            break;
        rank -= is_real(simulation, lfdr, d);
        if (rank == 0)
            return simulation->effect[d];
    }
    return FID_AT_NULL;
}

static double empirical_quantile(const simulation_t *simulation, const double *lfdr, double z,
                                 fid_tail_t tail)
{
    if (tail.below == 0 || tail.above == 0)
        return fid_set_ordinary_quantile(tail);
    size_t draws = simulation->draws;
    size_t rank = (size_t)fid_clamp(ceil(tail.below * (double)draws - 1e-9), 1, (double)draws);
    bool top_first = tail.below > 0.5;
    double score =
        count_from_end(simulation, lfdr, z, top_first ? draws + 1 - rank : rank, top_first);
    if (isnan(score))
        score =
            count_from_end(simulation, lfdr, z, top_first ? rank : draws + 1 - rank, !top_first);
    return score;
}

static void simulate_row(const simulation_t *simulation, const double *lfdr, size_t row)
{
    double *const *of = simulation->scores->of, z = simulation->scoring->sample->z[row];
    const fid_tail_t tails[] = {
        simulation->plan->lower_tail, simulation->plan->upper_tail, {0.5, 0.5}};
    of[FID_SCORE_MASS][row] =
        isnan(z) ? NAN : 1 - (double)count_real(simulation, lfdr) / (double)simulation->draws;
    for (int k = 0; k < 3; k++)
        if (of[FID_SCORE_DRAWN_LOWER + k])
            of[FID_SCORE_DRAWN_LOWER + k][row] =
                isnan(z) ? NAN : empirical_quantile(simulation, lfdr, z, tails[k]);
}

static void simulate_tile(const simulation_t *simulation, size_t first, size_t count, double *lfdr)
{
    const fid_scoring_t *scoring = simulation->scoring;
    size_t atoms = simulation->blend.count;
    double position[FID_TILE], spare[FID_TILE], df[FID_TILE], column[FID_TILE];
    const double *given_df =
        fid_sample_block(scoring->sample, &scoring->mixture->kernel, first, count, position, spare);
    for (size_t i = 0; i < count;
         i++) { /* any valid values will do for the rows that are left out */
        df[i] = isnan(position[i]) ? 1 : given_df[i];
        position[i] = fid_or(position[i], 1);
    }
    fid_tile_t tile;
    fid_tile_load(&tile, &scoring->mixture->basis, position, df, count);
    for (size_t a = 0; a < atoms; a++) {
        fid_tile_lfdr(&tile, &simulation->blend.atoms[a], column);
        for (size_t i = 0; i < count; i++)
            lfdr[i * atoms + a] = fid_with_novelty(scoring, first + i, column[i]);
    }
    for (size_t i = 0; i < count; i++)
        simulate_row(simulation, lfdr + i * atoms, first + i);
}

static void simulate_task(void *argument, size_t task)
{
    const simulation_t *simulation = argument;
    size_t rows = simulation->scoring->sample->rows, end = rows * (task + 1) / simulation->tasks;
    double *lfdr = simulation->lfdr + task * FID_TILE * simulation->blend.count;
    for (size_t first = rows * task / simulation->tasks;
         first < end && !fid_host_cancelled(simulation->scoring->work->host); first += FID_TILE)
        simulate_tile(simulation, first, fid_min_size(FID_TILE, end - first), lfdr);
}

fid_status_t fid_score_draws(const fid_scoring_t *scoring, fid_blend_t blend,
                             const fid_plan_t *plan, const fid_scores_t *scores)
{
    const fid_work_t *work = scoring->work;
    size_t rows = scoring->sample->rows;
    simulation_t simulation = {
        .scoring = scoring, .plan = plan, .scores = scores, .blend = blend, .draws = plan->draws};
    simulation.tasks =
        fid_min_size(MOST_TASKS, rows * (plan->draws + blend.count) / TASK_DRAWS + 1);
    simulation.lfdr = FID_TAKE(work->scratch, double, simulation.tasks *FID_TILE *blend.count);
    FID_TRY(make_draws(&simulation, work));
    fid_host_parallel(work->host, simulation.tasks, simulate_task, &simulation);
    return fid_work_time(work);
}
