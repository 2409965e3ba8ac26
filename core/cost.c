/* What an analysis will cost, before it starts. */
#include "options.h"

double fid_cost(const fid_data_t *data, const fid_options_t *options)
{
    double rows = (double)data->rows, groups = data->group ? (double)data->groups : 1;
    bool has_df = options->family >= FID_FAMILY_T || data->columns[FID_COLUMN_CHISQ].values ||
                  data->dimension > 0;
    double fit = (has_df ? 5e-3 : 3e-4) * fid_clamp(fid_or(options->n_components, 1), 1, 8) *
                 (options->pi0_uncertainty == FID_UNCERTAINTY_BOOTSTRAP ? 10 : 1);
    double draws = fid_clamp(fid_or(options->draws, 0), 0, FID_MAX_DRAWS);
    return groups * (fit + 1e-7 * draws) + rows * (2e-7 + 2e-9 * draws);
}
