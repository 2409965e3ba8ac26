/* The paper's Monte Carlo (section 3.2): draw pi0 from K, then whether the row is null, then its
 * effect from its confidence distribution, and take empirical quantiles.
 *
 * All rows share one set of uniform draws. So equal rows get equal answers in any order, and the
 * draws are sorted once, not once a row. */
#include "method/draws.h"

#include "maths/normal.h"
#include "maths/random.h"
#include "method/paper.h"
#include "score/matrix.h"
#include "score/scoring.h"
#include "sets/hierarchical.h"
#include "support/sort.h"

enum { MOST_TASKS = 16, TASK_DRAWS = 1 << 20, DRAWS_BETWEEN_LOOKS = 1 << 14 };

typedef struct {
    const fid_study_t *study;
    fid_quadrature_t quadrature;
    size_t draws, tasks;
    /* For each draw, by rising effect: the effect as a normal score, the mixture, and the uniform
     * that decides whether the row is null. */
    double *effect, *uniform;
    uint32_t *mixing;
    double *lfdr; /* [task][row of the matrix][mixing] */
} simulation_t;

static uint32_t draw_mixing(const double *cumulative, size_t count, double uniform)
{
    size_t a = 0;
    for (size_t range = count; range > 1; range -= range / 2)
        a += cumulative[a + range / 2 - 1] < uniform ? range / 2 : 0;
    return (uint32_t)a;
}

static fid_status_t make_draws(simulation_t *simulation, const fid_work_t *work)
{
    size_t draws = simulation->draws, mixings = simulation->quadrature.count;
    gsl_rng generator;
    FID_TRY(fid_random_init(&generator, fid_or(simulation->study->plan->options.seed, 0),
                            work->scratch));
    double *cumulative = FID_TAKE(work->scratch, double, mixings);
    fid_ranked_t *ranked = FID_TAKE(work->scratch, fid_ranked_t, draws);
    simulation->effect = FID_TAKE(work->scratch, double, draws);
    simulation->uniform = FID_TAKE(work->scratch, double, draws);
    simulation->mixing = FID_TAKE(work->scratch, uint32_t, draws);
    FID_TRY(fid_work_memory(work));
    for (size_t a = 0; a < mixings; a++)
        cumulative[a] = simulation->quadrature.mixings[a].mass + (a > 0 ? cumulative[a - 1] : 0);
    for (size_t d = 0; d < draws; d++) {
        if (d % DRAWS_BETWEEN_LOOKS == 0)
            FID_TRY(fid_work_time(work));
        simulation->mixing[d] = draw_mixing(cumulative, mixings, gsl_rng_uniform_pos(&generator));
        simulation->uniform[d] = gsl_rng_uniform_pos(&generator);
        simulation->effect[d] = gsl_rng_uniform_pos(&generator);
    }
    FID_TRY(fid_rank(simulation->effect, draws, work, ranked, &draws));
    for (size_t d = 0; d < draws; d++) {
        if (d % DRAWS_BETWEEN_LOOKS == 0)
            FID_TRY(fid_work_time(work));
        simulation->effect[d] = fid_normal_quantile(ranked[d].value);
    }
    return FID_OK;
}

static inline bool is_real(const simulation_t *simulation, const double *lfdr, size_t d)
{
    return simulation->uniform[d] >= lfdr[simulation->mixing[d]];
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
        return fid_tail_score(tail);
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
    double *const *of = simulation->study->scores.of, z = simulation->study->sample->z[row];
    static const fid_field_t quantiles[] = {FID_FIELD_LOWER, FID_FIELD_UPPER, FID_FIELD_MEDIAN};
    const fid_tail_t tails[] = {
        simulation->study->plan->lower_tail, simulation->study->plan->upper_tail, {0.5, 0.5}};
    of[FID_SCORE_MASS][row] =
        isnan(z) ? NAN : 1 - (double)count_real(simulation, lfdr) / (double)simulation->draws;
    for (int k = 0; k < 3; k++)
        if (of[FID_SCORE_FIELDS + quantiles[k]])
            of[FID_SCORE_FIELDS + quantiles[k]][row] =
                isnan(z) ? NAN : empirical_quantile(simulation, lfdr, z, tails[k]);
}

static void simulate_rows(const simulation_t *simulation, size_t first, size_t count, double *lfdr)
{
    const fid_study_t *study = simulation->study;
    size_t mixings = simulation->quadrature.count;
    double position[FID_MATRIX_ROWS], spare[FID_MATRIX_ROWS], df[FID_MATRIX_ROWS],
        column[FID_MATRIX_ROWS];
    const double *given_df =
        fid_sample_block(study->sample, &study->mixture->kernel, first, count, position, spare);
    for (size_t i = 0; i < count;
         i++) { /* any valid values will do for the rows that are left out */
        df[i] = isnan(position[i]) ? 1 : given_df[i];
        position[i] = fid_or(position[i], 1);
    }
    fid_matrix_t matrix;
    fid_matrix_load(&matrix, &study->mixture->basis, position, df, count);
    for (size_t a = 0; a < mixings; a++) {
        fid_matrix_lfdr(&matrix, &simulation->quadrature.mixings[a], column);
        for (size_t i = 0; i < count; i++)
            lfdr[i * mixings + a] = fid_with_novelty(study, first + i, column[i]);
    }
    for (size_t i = 0; i < count && !fid_host_cancelled(study->work->host); i++)
        simulate_row(simulation, lfdr + i * mixings, first + i);
}

static void simulate_task(void *argument, size_t task)
{
    const simulation_t *simulation = argument;
    size_t rows = simulation->study->sample->rows, end = rows * (task + 1) / simulation->tasks;
    double *lfdr = simulation->lfdr + task * FID_MATRIX_ROWS * simulation->quadrature.count;
    for (size_t first = rows * task / simulation->tasks;
         first < end && !fid_host_cancelled(simulation->study->work->host);
         first += FID_MATRIX_ROWS)
        simulate_rows(simulation, first, fid_min_size(FID_MATRIX_ROWS, end - first), lfdr);
}

static fid_status_t simulate(const fid_study_t *study)
{
    const fid_work_t *work = study->work;
    simulation_t simulation = {.study = study, .draws = (size_t)study->plan->options.draws};
    FID_TRY(fid_confidence_quadrature(&study->mixture->fit, work, &simulation.quadrature));
    size_t mixings = simulation.quadrature.count;
    simulation.tasks = fid_min_size(
        MOST_TASKS, study->sample->rows * (simulation.draws + mixings) / TASK_DRAWS + 1);
    simulation.lfdr =
        FID_TAKE(work->scratch, double, (simulation.tasks * FID_MATRIX_ROWS * mixings));
    FID_TRY(make_draws(&simulation, work));
    fid_host_parallel(work->host, simulation.tasks, simulate_task, &simulation);
    return fid_work_time(work);
}

static fid_status_t fit(fid_study_t *study)
{
    if (study->scores.of[FID_SCORE_MASS])
        FID_TRY(simulate(study));
    return fid_paper_fit_shrunk(study);
}

static uint64_t columns(const fid_plan_t *plan)
{
    bool ends = plan->shape == FID_SHAPE_EQUAL_TAILED && fid_plan_needs(plan, FID_NEEDS_SET);
    return fid_paper_columns(plan) | (ends ? FID_SCORE_OF(LOWER) | FID_SCORE_OF(UPPER) : 0) |
           (fid_plan_needs(plan, FID_NEEDS_MEDIAN) ? FID_SCORE_OF(MEDIAN) : 0);
}

static fid_status_t check(const fid_data_t *data, const fid_plan_t *plan, fid_error_t *error)
{
    fid_conflict_t conflict = {plan->choices.method != FID_METHOD_PROPAGATED, "draws", "method",
                               "only the propagated method is simulated"};
    FID_TRY(fid_refuse_conflicts(&conflict, 1, error));
    if (plan->options.draws * (double)data->rows > FID_MAX_DRAWS_TIMES_ROWS)
        return FID_FAIL(error, FID_LIMIT_EXCEEDED, "draws",
                        "`draws` times the number of rows is over the limit of %d. Use fewer, or "
                        "leave `draws` out to get the exact answer.",
                        FID_MAX_DRAWS_TIMES_ROWS);
    return FID_OK;
}

static const fid_method_descriptor_t simulation_method = {
    .null_band = FID_GRID_NULL_BAND,
    .lfdr = FID_SCORE_LIMIT,
    .check = check,
    .columns = columns,
    .fit = fit,
    .rows = fid_paper_rows,
    .mass = FID_SCORE_MASS,
    .averaged = fid_confidence_quadrature,
};

const fid_method_descriptor_t *fid_draws_or(const fid_options_t *options,
                                            const fid_method_descriptor_t *exact)
{
    return isnan(options->draws) ? exact : &simulation_method;
}

fid_status_t fid_draws_check_seed(const fid_options_t *options, fid_error_t *error)
{
    bool random = !isnan(options->draws) || options->pi0_uncertainty == FID_UNCERTAINTY_BOOTSTRAP;
    fid_conflict_t conflict = {!isnan(options->seed) && !random, "seed", "method",
                               "nothing is random without `draws` or `pi0_uncertainty=bootstrap`"};
    return fid_refuse_conflicts(&conflict, 1, error);
}

double fid_draws_cost(const fid_options_t *options, double rows, double table_rows)
{
    double draws = fid_or(options->draws, 0);
    return draws * rows > FID_MAX_DRAWS_TIMES_ROWS ? NAN : draws * (0.0015 + 0.12 / table_rows);
}
