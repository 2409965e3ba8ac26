/* The top of a longer list. Its weakest rows crowd against the last one that made the list, more
 * tightly than their own noise would let them even if their effects were all the same.
 *
 * If m such rows exceed the weakest by s standard errors in all, their deviations from their mean
 * lie in a simplex of volume sqrt(m) s^(m-1) / (m-1)!, where their density is at most
 * (2 pi)^((1-m)/2). The product bounds the chance of so tight a bunch. */
#include "check/check.h"

#include "maths/student.h"

#include <stdio.h>

enum { LEAST_DISTINCT = 5 };

/* Rows nearer to zero are no list of hits, and rows farther out are real however they were picked.
 */
#define NEAREST_EDGE 1.6
#define FARTHEST_EDGE 6.0

/* Rows this many standard errors above the weakest may be real effects, and are left aside. */
#define WINDOW 2.0

/* For the request, so it is shared among the groups. */
#define REFUSE_BELOW 2e-3

typedef struct {
    double count, excess;
    size_t distinct;
    double seen[LEAST_DISTINCT];
} bunch_t;

static double strength(const fid_study_t *study, size_t row)
{
    return study->plan->reading.squared ? study->sample->z[row] : fabs(study->sample->z[row]);
}

/* Stops at the first row that is too weak, which in a whole table comes at once. */
static double find_edge(const fid_study_t *study)
{
    double edge = INFINITY;
    for (size_t row = 0; row < study->sample->rows && edge >= NEAREST_EDGE; row++)
        edge = fid_min(edge, strength(study, row));
    return edge;
}

/* The sd of the row's z about the others'. An error that they share moves them together. */
static double noise_of(const fid_study_t *study, size_t row, double z)
{
    const fid_sample_t *sample = study->sample;
    double own = 1, se = fid_column_at(sample->se, row, 1);
    if (study->statistics->control)
        own -= study->statistics->control_variance[fid_sample_table_row(sample, row)] / (se * se);
    double df = study->plan->reading.is_t ? fid_column_at(sample->row_df, row, INFINITY) : INFINITY;
    return sqrt(fid_or(fid_max(own, 0.01), 1)) * fid_student_spread_of_z(z, df);
}

static bunch_t measure(const fid_study_t *study, double edge)
{
    bunch_t bunch = {0};
    for (size_t row = 0; row < study->sample->rows; row++) {
        double z = strength(study, row), excess = (z - edge) / noise_of(study, row, z);
        if (!(excess <= WINDOW))
            continue;
        double weight = fid_column_at(study->sample->weight, row, 1);
        bunch.count += weight;
        bunch.excess += weight * excess;
        size_t known = 0;
        while (known < bunch.distinct && bunch.seen[known] != z)
            known++;
        if (known == bunch.distinct && known < LEAST_DISTINCT)
            bunch.seen[bunch.distinct++] = z;
    }
    return bunch;
}

static double log_chance(bunch_t bunch)
{
    return 0.5 * log(bunch.count) + (bunch.count - 1) * (log(bunch.excess) - FID_LOG_SQRT_2PI) -
           fid_log_gamma(bunch.count);
}

fid_status_t fid_check_bunching(const fid_study_t *study)
{
    const fid_plan_t *plan = study->plan;
    bool own_lfdr =
        fid_reads(&plan->reading, FID_COLUMN_LFDR) && !fid_plan_needs(plan, FID_NEEDS_POOLING);
    if (!fid_cut_may_be_hidden(&plan->cut) || own_lfdr)
        return FID_OK;
    double edge = find_edge(study);
    if (edge < NEAREST_EDGE || edge > FARTHEST_EDGE)
        return FID_OK;
    bunch_t bunch = measure(study, edge);
    /* A stated cut explains a bunch that lies against it. */
    double explained = plan->cut.score + 3 * bunch.excess / bunch.count;
    double tables = study->data->group ? (double)study->data->groups : 1;
    if (bunch.distinct < LEAST_DISTINCT || edge <= explained ||
        log_chance(bunch) >= log(REFUSE_BELOW / tables))
        return FID_OK;
    fid_hidden_cut_t hidden = {.alternative = plan->cut.alternative == FID_TWO_SIDED ? FID_TWO_SIDED
                                                                                     : FID_GREATER,
                               .score = edge,
                               .also = ""};
    (void)snprintf(hidden.finding, sizeof hidden.finding,
                   "This table looks like the top of a longer list: %.0f rows lie just above |z| = "
                   "%.3g, closer together than their own noise allows",
                   bunch.count, edge);
    return fid_cut_refuse(&hidden, study->work->error);
}
