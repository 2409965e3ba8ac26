/* A bin keeps the mean of its log se and of its df's coordinate. In t it becomes the two points of
 * its own Gauss rule, which keep the count, mean, variance and skew. They also keep the covariance
 * of t and log se, which is strong where precise rows share an effect. */
#include "prior/bins.h"

#include "maths/gauss.h"
#include "prior/axes.h"

enum { EXACT_ROWS = 128, TASK_ROWS = 65536, MOST_TASKS = 8 };

typedef struct {
    double weight, offset[FID_AXES], square, cube; /* about the bin's centre; the last two in t */
    double cross;                                  /* t times log se */
} bin_sums_t;

typedef struct {
    const fid_estimates_t *estimates;
    double log_typical;
    fid_axes_t axes;
    size_t tasks;
    bin_sums_t *moments; /* [task][t][se][df] */
    const fid_host_t *host;
} binning_t;

fid_status_t fid_bins_init(fid_bins_t *bins, size_t most, const fid_work_t *work)
{
    *bins = (fid_bins_t){.rows = FID_TAKE(work->scratch, fid_row_t, most),
                         .weight = FID_TAKE(work->scratch, double, most)};
    return fid_work_memory(work);
}

static void add_block(const binning_t *binning, size_t first, size_t count, bin_sums_t *moments)
{
    fid_row_block_t block;
    double place[FID_AXES][FID_BLOCK];
    fid_estimates_load(binning->estimates, binning->log_typical, first, count, &block);
    for (size_t i = 0; i < count; i++)
        block.log_se[i] = fid_limited_log_se(block.log_se[i]);
    fid_axes_locate(&binning->axes, &block, count, place);
    for (size_t i = 0; i < count; i++) {
        if (isnan(block.t[i]))
            continue;
        double offset[FID_AXES], weight = block.weight[i];
        ptrdiff_t index = 0;
        for (int axis = 0; axis < FID_AXES; axis++) {
            ptrdiff_t nearest = (ptrdiff_t)(place[axis][i] + 0.5);
            offset[axis] = place[axis][i] - (double)nearest;
            index = index * (ptrdiff_t)binning->axes.count[axis] + nearest;
        }
        bin_sums_t *bin = &moments[index];
        bin->weight += weight;
        for (int axis = 0; axis < FID_AXES; axis++)
            bin->offset[axis] += weight * offset[axis];
        bin->square += weight * offset[0] * offset[0];
        bin->cross += weight * offset[0] * offset[FID_AXIS_SE];
        bin->cube += weight * offset[0] * offset[0] * offset[0];
    }
}

static void add_task(void *argument, size_t task)
{
    const binning_t *binning = argument;
    size_t rows = binning->estimates->rows, end = rows * (task + 1) / binning->tasks;
    for (size_t first = rows * task / binning->tasks; first < end; first += FID_BLOCK) {
        if (first % TASK_ROWS < FID_BLOCK && fid_host_cancelled(binning->host))
            return;
        add_block(binning, first, fid_min_size(FID_BLOCK, end - first),
                  binning->moments + task * binning->axes.size);
    }
}

/* In a fixed order, so that the sums do not depend on the threads. Returns the bins in use. */
static size_t merge_tasks(const binning_t *binning)
{
    size_t filled = 0;
    for (size_t index = 0; index < binning->axes.size; index++) {
        bin_sums_t *bin = &binning->moments[index];
        for (size_t task = 1; task < binning->tasks; task++) {
            const bin_sums_t *part = bin + task * binning->axes.size;
            bin->weight += part->weight;
            for (int axis = 0; axis < FID_AXES; axis++)
                bin->offset[axis] += part->offset[axis];
            bin->square += part->square;
            bin->cube += part->cube;
            bin->cross += part->cross;
        }
        filled += bin->weight > 0;
    }
    return filled;
}

static void add_gauss_rows(const binning_t *binning, size_t index, fid_bins_t *bins)
{
    const bin_sums_t *bin = &binning->moments[index];
    double place[FID_AXES];
    for (int axis = FID_AXES; axis-- > 0; index /= binning->axes.count[axis])
        place[axis] = (double)(index % binning->axes.count[axis]) + bin->offset[axis] / bin->weight;
    double centre = rint(place[FID_AXIS_T] - bin->offset[FID_AXIS_T] / bin->weight), offsets[2],
           weights[2];
    size_t count = fid_gauss_pair(bin->weight, bin->offset[FID_AXIS_T], bin->square, bin->cube,
                                  offsets, weights);
    double mean = bin->offset[FID_AXIS_T] / bin->weight, mean_se = place[FID_AXIS_SE];
    double slope = count < 2 ? 0
                             : (bin->cross - mean * bin->offset[FID_AXIS_SE]) /
                                   (bin->square - mean * bin->offset[FID_AXIS_T]);
    for (size_t k = 0; k < count; k++) {
        place[FID_AXIS_T] = centre + offsets[k];
        place[FID_AXIS_SE] = mean_se + fid_clamp(slope * (offsets[k] - mean), -1, 1);
        fid_bins_add(bins, fid_axes_row_at(&binning->axes, place), weights[k]);
    }
}

static fid_status_t copy_rows(const fid_estimates_t *estimates, double log_typical,
                              const fid_work_t *work, fid_bins_t *bins, size_t used)
{
    FID_TRY(fid_bins_init(bins, used, work));
    for (size_t first = 0; first < estimates->rows; first += FID_BLOCK) {
        size_t count = fid_min_size(FID_BLOCK, estimates->rows - first);
        fid_row_block_t block;
        fid_estimates_load(estimates, log_typical, first, count, &block);
        for (size_t i = 0; i < count; i++)
            if (!isnan(block.t[i]))
                fid_bins_add(bins, fid_row_of(&block, i), block.weight[i]);
    }
    return FID_OK;
}

fid_status_t fid_bins_make(const fid_estimates_t *estimates, double log_typical,
                           const fid_extent_t *extent, double se_bin, const fid_work_t *work,
                           fid_bins_t *bins)
{
    if (extent->used <= EXACT_ROWS)
        return copy_rows(estimates, log_typical, work, bins, extent->used);

    /* Bins narrow slowly as the table grows, which keeps their error below its noise. */
    double width = FID_OFF_ROUND * fid_clamp(pow(extent->total / 3000, -1.0 / 6), 0.35, 1);
    fid_extent_t limited = *extent;
    limited.low.log_se = fid_limited_log_se(limited.low.log_se);
    limited.high.log_se = fid_limited_log_se(limited.high.log_se);
    double se_range = limited.high.log_se - limited.low.log_se;
    const double step[] = {0.9 * width, se_bin * fid_min(1, se_range / 2.7) * width, 0.4 * width};
    binning_t binning = {estimates, log_typical, fid_axes_over(&limited, step), .host = work->host};
    binning.tasks =
        fid_min_size(MOST_TASKS, estimates->rows / (TASK_ROWS + 16 * binning.axes.size) + 1);
    binning.moments = FID_ZEROED(work->scratch, bin_sums_t, binning.tasks * binning.axes.size);
    FID_TRY(fid_work_memory(work));
    fid_host_parallel(work->host, binning.tasks, add_task, &binning);
    FID_TRY(fid_work_time(work));

    FID_TRY(fid_bins_init(bins, 2 * merge_tasks(&binning), work));
    for (size_t index = 0; index < binning.axes.size; index++)
        if (binning.moments[index].weight > 0)
            add_gauss_rows(&binning, index, bins);
    return FID_OK;
}
