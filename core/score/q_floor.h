/* k, the least share of its adjusted p-value that a q-value may be. */
#ifndef FID_Q_FLOOR_H
#define FID_Q_FLOOR_H

#include "score/context.h"

double fid_q_floor_of_sample(const fid_study_t *study);
double fid_q_floor_of_fit(const fid_mixture_t *stored);

/* However large a t on few df is, it is only so much likelier under an effect than under the null.
 * A normal component knows no such bound, so it is not trusted at all up to this df. */
#define FID_FEW_DF 5.0

static inline double fid_q_floor_of_row(const fid_study_t *study, double of_table, size_t row)
{
    double df =
        study->plan->reading.is_t ? fid_column_at(study->sample->row_df, row, INFINITY) : INFINITY;
    return df * of_table >= FID_FEW_DF ? of_table : fid_min(FID_FEW_DF / df, 1);
}

#endif
