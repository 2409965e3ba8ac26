/* A row from component j passes the cut c on its t if N(m, V) > c w, or the same below. With df
 * that is averaged over w by a trapezoid rule in log w, which spans both the bulk of w and the
 * small values through which a null row gets past a strict cut. */
#include "prior/selection.h"

#include "maths/normal.h"
#include "maths/student.h"
#include "maths/vector.h"

enum { RATIOS = 40 };

/* Adds `weight` times the chance that side x N(m, V) > cut. */
static void add_side(const fid_components_t *components, double u, double side, double cut,
                     double weight, double *chances)
{
    double score[FID_MAX_COMPONENTS];
    for (size_t j = 0; j < components->count; j++)
        score[j] =
            (cut - side * u * components->mean[j]) / sqrt(1 + u * u * components->variance[j]);
    fid_normal_above_each(score, components->count, 1);
    fid_add_scaled(chances, weight, score, components->count);
}

void fid_selection_chances(const fid_cut_t *cut, const fid_components_t *components, double u,
                           double df, double *chances)
{
    double least = cut->score, low = 0, high = 0, total = 0;
    if (!isinf(df)) {
        least = fid_student_from_z(least, df);
        high = 3 / sqrt(df);
        low = -log(hypot(1, least / sqrt(df))) - high - 6 / df;
    }
    fid_fill(chances, components->count, 0);
    for (int k = 0; k < (isinf(df) ? 1 : RATIOS); k++) {
        double y = low + (high - low) * k / (RATIOS - 1);
        double weight = isinf(df) ? 1 : exp(df * (y - expm1(2 * y) / 2));
        if (cut->alternative != FID_LESS)
            add_side(components, u, 1, least * exp(y), weight, chances);
        if (cut->alternative != FID_GREATER)
            add_side(components, u, -1, least * exp(y), weight, chances);
        total += weight;
    }
    for (size_t j = 0; j < components->count; j++)
        chances[j] = fmax(chances[j] / total, 1e-200);
}
