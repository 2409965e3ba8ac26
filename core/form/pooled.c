/* Counts are pooled by adding them up, and estimates by their mean weighted with 1 / se^2. */
#include "form/pooled.h"

#include "form/cells.h"
#include "maths/vector.h"

typedef struct {
    double above, below; /* the line of the pooled fraction */
    double unit;         /* the first se, so that the weights cannot overflow */
} pooled_sums_t;

static bool counts_events(const fid_form_t *form)
{
    return form == &fid_form_rate || form == &fid_form_observed;
}

static void add_block(const fid_sense_t *sense, const fid_cells_t *cells, const uint8_t *marks,
                      pooled_sums_t *all_sums)
{
    const fid_data_t *data = cells->data;
    const double *events = cells->of[sense->form->column];
    const double *exposure =
        cells->of[sense->form == &fid_form_rate ? FID_COLUMN_TRIALS : FID_COLUMN_EXPECTED];
    bool are_counts = counts_events(sense->form);
    fid_converted_t rows;
    if (!are_counts) {
        fid_cells_convert(sense, cells, marks, &rows);
        marks = rows.mark;
    }
    for (size_t i = 0, row = cells->first; i < cells->count; i++, row++) {
        if (marks[i] || (data->control_row && data->control_row[row] == row))
            continue;
        pooled_sums_t *sums = &all_sums[data->group ? data->group[row] : 0];
        double weight = fid_column_at(data->columns[FID_COLUMN_WEIGHT], row, 1);
        if (are_counts) {
            sums->above += weight * events[i];
            sums->below += weight * exposure[i];
        } else if (rows.se[i] > 0) {
            sums->unit = sums->unit > 0 ? sums->unit : rows.se[i];
            weight *= (sums->unit / rows.se[i]) * (sums->unit / rows.se[i]);
            sums->above += weight * rows.estimate[i];
            sums->below += weight;
        }
    }
}

/* A table with no events at all is given half of one. */
static double centre_of(const fid_form_t *form, pooled_sums_t sums)
{
    if (sums.below == 0)
        return NAN;
    if (!counts_events(form))
        return sums.above / sums.below;
    double rest = form == &fid_form_rate ? fid_max(sums.below - sums.above, 0.5) : sums.below;
    return log(fid_max(sums.above, 0.5) / rest);
}

fid_status_t fid_pool(const fid_sense_t *sense, const fid_data_t *data, const uint8_t *marks,
                      const fid_work_t *work, double *centres)
{
    size_t groups = data->group ? data->groups : 1;
    pooled_sums_t *sums = FID_ZEROED(work->scratch, pooled_sums_t, groups + 1);
    FID_TRY(fid_work_memory(work));
    for (size_t first = 0; first < data->rows; first += FID_BLOCK) {
        fid_spare_cells_t spare;
        fid_cells_t cells =
            fid_cells_load(sense, data, (fid_column_t){&sense->tested_null, true}, first,
                           fid_min_size(FID_BLOCK, data->rows - first), &spare);
        add_block(sense, &cells, marks + first, sums);
    }
    for (size_t group = 0; group < groups; group++)
        centres[group] = centre_of(sense->form, sums[group]);
    return FID_OK;
}
