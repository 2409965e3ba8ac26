/* With M the mean LFDR of the rows whose LFDR is no larger, and A the Benjamini-Hochberg adjusted
 * p-value, a row's q-value is M kept within [k A, A]. So it finds whatever Benjamini and Hochberg
 * find, and goes beyond them only as far as k, from q_floor.c, trusts the mixture. */
#include "score/scoring.h"

#include "maths/vector.h"
#include "score/knots.h"
#include "score/q_floor.h"

#include <string.h>

/* LFDRs that differ by rounding alone, as those of mirrored rows do, are tied. */
#define TIE 1e-9

typedef struct {
    const fid_study_t *study;
    const double *lfdr;
    fid_ranked_t *ranked;
    double *by_rank, *out;
    size_t count;
    double floor;
} ranking_t;

static void conditional_p(const fid_study_t *study, size_t first, size_t count, double *p)
{
    memcpy(p, study->sample->z + first, count * sizeof *p);
    fid_cut_p_values(&study->plan->cut, p, count);
}

static void running_mean(const ranking_t *ranking)
{
    const fid_ranked_t *ranked = ranking->ranked;
    fid_column_t weights = ranking->study->sample->weight;
    double sum = 0, total = 0, mean = 0;
    for (size_t start = 0, end = 0; start < ranking->count; start = end) {
        double lfdr = ranked[start].value, tied = lfdr + TIE * fid_min(lfdr, 1 - lfdr);
        for (; end < ranking->count && ranked[end].value <= tied; end++) {
            double weight = fid_column_at(weights, ranked[end].row, 1);
            sum += weight * ranked[end].value;
            total += weight;
        }
        mean = fid_clamp(sum / total, mean, 1);
        for (size_t i = start; i < end; i++)
            ranking->by_rank[i] = mean;
    }
}

static void step_up(const ranking_t *ranking)
{
    const fid_sample_t *sample = ranking->study->sample;
    double adjusted = 1, rank = sample->total,
           tests = sample->total + ranking->study->plan->cut.unseen;
    for (size_t i = ranking->count; i-- > 0;) {
        adjusted = fid_min(adjusted, ranking->ranked[i].value * (tests / rank));
        ranking->by_rank[i] = adjusted;
        rank -= fid_column_at(sample->weight, ranking->ranked[i].row, 1);
    }
}

/* The p-values borrow `by_rank` until they are ranked. */
static void start_block(const void *context, size_t first, size_t count)
{
    const ranking_t *ranking = context;
    conditional_p(ranking->study, first, count, ranking->by_rank + first);
    if (ranking->out)
        fid_fill(ranking->out + first, count, NAN);
}

static void spread_adjusted(const void *context, size_t first, size_t count)
{
    const ranking_t *ranking = context;
    for (size_t i = first; i < first + count; i++)
        ranking->out[ranking->ranked[i].row] = ranking->by_rank[i];
}

static double q_value(const ranking_t *ranking, size_t row, double mean_lfdr, double adjusted)
{
    return fid_clamp(mean_lfdr, fid_q_floor_of_row(ranking->study, ranking->floor, row) * adjusted,
                     adjusted);
}

static void spread_mean(const void *context, size_t first, size_t count)
{
    const ranking_t *ranking = context;
    for (size_t i = first; i < first + count; i++) {
        size_t row = ranking->ranked[i].row;
        ranking->out[row] = q_value(ranking, row, ranking->by_rank[i], ranking->out[row]);
    }
}

static fid_status_t rank_by(ranking_t *ranking, const double *values,
                            void (*accumulate)(const ranking_t *), fid_block_step_t *spread,
                            fid_knots_t *knots)
{
    const fid_work_t *work = ranking->study->work;
    FID_TRY(fid_rank(values, ranking->study->sample->rows, work, ranking->ranked, &ranking->count));
    accumulate(ranking);
    if (knots)
        FID_TRY(fid_knots_thin(ranking->ranked, ranking->by_rank, ranking->count, work, knots));
    return ranking->out ? fid_work_blocks(work, ranking->count, spread, ranking)
                        : fid_work_time(work);
}

fid_status_t fid_score_q(const fid_study_t *study, const double *lfdr, double *out, fid_fit_t *fit)
{
    const fid_work_t *work = study->work;
    fid_arena_t mark = *work->scratch;
    ranking_t ranking = {.study = study,
                         .ranked = FID_TAKE(work->scratch, fid_ranked_t, study->sample->used),
                         .by_rank = FID_TAKE(work->scratch, double, study->sample->rows)};
    ranking.out = out;
    ranking.floor = fid_q_floor_of_sample(study);
    if (fit)
        fit->q_floor = ranking.floor;
    FID_TRY(fid_work_memory(work));
    FID_TRY(fid_work_blocks(work, study->sample->rows, start_block, &ranking));
    FID_TRY(rank_by(&ranking, ranking.by_rank, step_up, spread_adjusted,
                    fit ? &fit->adjusted_by_p : NULL));
    FID_TRY(rank_by(&ranking, lfdr, running_mean, spread_mean, fit ? &fit->q_by_lfdr : NULL));
    fid_arena_rewind(work->scratch, &mark);
    return FID_OK;
}

/* A row weaker than all the fitted ones is taken as one more among them. */
static void stored_block(const void *context, size_t first, size_t count)
{
    const ranking_t *ranking = context;
    const fid_fit_t *fit = &ranking->study->mixture->fit;
    double *out = ranking->out + first;
    conditional_p(ranking->study, first, count, out);
    size_t last = fit->adjusted_by_p.count - 1;
    double tests_per_row = fit->adjusted_by_p.x[last] > 0
                               ? fit->adjusted_by_p.y[last] / fit->adjusted_by_p.x[last]
                               : fit->n;
    for (size_t i = 0; i < count; i++)
        out[i] = q_value(ranking, first + i,
                         fid_knots_at(fit->q_by_lfdr, ranking->lfdr[first + i], 1 / (fit->n + 1)),
                         fid_knots_at(fit->adjusted_by_p, out[i], tests_per_row));
}

fid_status_t fid_score_stored_q(const fid_study_t *study, const double *lfdr, double *out)
{
    ranking_t ranking = {.study = study, .lfdr = lfdr, .floor = fid_q_floor_of_fit(study->mixture)};
    ranking.out = out;
    return fid_work_blocks(study->work, study->sample->rows, stored_block, &ranking);
}
