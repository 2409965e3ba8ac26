/* Each bin becomes the two points of its own Gauss rule, which keep its count, mean, variance and
 * skew. The error in a sum of any smooth function is then of order width^4 / 4320 a row, and a bin
 * with one or two distinct values is kept exactly. */
#include "fit/points.h"

#include "maths/gauss.h"
#include "maths/vector.h"
#include "support/sort.h"

/* Past this df, a t is near enough to normal for its classes to widen. */
#define MANY_DF 100.0

enum { BINS_PER_E_FOLD = 16, TASK_ROWS = 131072, MAX_TASKS = 8 };

typedef struct {
    double weight, first, second, third; /* moments about the bin's centre */
    double inverse_df;
} bin_t;

typedef struct {
    const fid_sample_t *sample;
    const fid_kernel_t *kernel;
    const fid_host_t *host;
    double width, even_bins; /* the latter ends on an edge */
    double lowest_bin, lowest_class, class_width;
    uint32_t *place_of_class; /* among those that have rows; NULL if there is one df */
    size_t classes, count, tasks;
    bin_t *bins; /* [task][bin][class of df] */
} binner_t;

/* Bins are centred on the whole numbers of this scale, so they mirror about zero. */
static inline double to_scale(const binner_t *binner, double position)
{
    double scaled = position / binner->width, beyond = fabs(scaled) / binner->even_bins;
    return beyond > 1 ? copysign(binner->even_bins + BINS_PER_E_FOLD * log(beyond), scaled)
                      : scaled;
}

static double from_scale(const binner_t *binner, double scaled)
{
    double beyond = (fabs(scaled) - binner->even_bins) / BINS_PER_E_FOLD;
    return binner->width *
           (beyond > 0 ? copysign(binner->even_bins * exp(beyond), scaled) : scaled);
}

/* The scale on which classes of df are even. A chi-square's df moves its null by sqrt(df). */
static inline void df_scale(const fid_kernel_t *kernel, const double *df, size_t count, double *out)
{
    bool is_t = kernel->family->has_sign;
    for (size_t i = 0; i < count; i++)
        out[i] = is_t ? df[i] / (df[i] + MANY_DF) : df[i];
    fid_log_each(out, count);
    for (size_t i = 0; !is_t && i < count; i++)
        out[i] += 4 * sqrt(df[i]);
}

static inline size_t class_of(const binner_t *binner, double scaled_df)
{
    return (size_t)(ptrdiff_t)((scaled_df - binner->lowest_class) / binner->class_width);
}

FID_VECTORISED static void add_block(const binner_t *shared, size_t first, size_t count,
                                     bin_t *bins)
{
    const binner_t binner = *shared;
    double position[FID_BLOCK], scaled_df[FID_BLOCK], spare_df[FID_BLOCK], spare[FID_BLOCK];
    const double *df =
        fid_sample_block(binner.sample, binner.kernel, first, count, position, spare_df);
    if (binner.place_of_class)
        df_scale(binner.kernel, df, count, scaled_df);
    const double *weight = fid_column_block(binner.sample->weight, first, count, 1, spare);
    for (size_t i = 0; i < count; i++) {
        if (isnan(position[i]))
            continue;
        double scaled = to_scale(&binner, position[i]), centre = rint(scaled);
        double offset = scaled - centre, moment = weight[i] * offset;
        bin_t *bin = bins + (ptrdiff_t)(centre - binner.lowest_bin) * (ptrdiff_t)binner.classes;
        if (binner.place_of_class) {
            bin += binner.place_of_class[class_of(&binner, scaled_df[i])];
            bin->inverse_df += weight[i] / df[i];
        }
        bin->weight += weight[i];
        bin->first += moment;
        bin->second += moment * offset;
        bin->third += moment * offset * offset;
    }
}

static void add_task(void *argument, size_t task)
{
    const binner_t *binner = argument;
    size_t rows = binner->sample->rows, end = rows * (task + 1) / binner->tasks;
    for (size_t first = rows * task / binner->tasks;
         first < end && !fid_host_cancelled(binner->host); first += FID_BLOCK)
        add_block(binner, first, fid_min_size(FID_BLOCK, end - first),
                  binner->bins + task * binner->count);
}

/* In a fixed order, so that the sums do not depend on the threads. Returns the bins in use. */
static size_t merge_tasks(const binner_t *binner)
{
    size_t filled = 0;
    for (size_t b = 0; b < binner->count; b++) {
        bin_t *bin = &binner->bins[b];
        for (size_t task = 1; task < binner->tasks; task++) {
            const bin_t *part = bin + task * binner->count;
            *bin = (bin_t){bin->weight + part->weight, bin->first + part->first,
                           bin->second + part->second, bin->third + part->third,
                           bin->inverse_df + part->inverse_df};
        }
        filled += bin->weight > 0;
    }
    return filled;
}

static void add_point(fid_points_t *points, double position, double df, double weight)
{
    points->position[points->count] = position;
    points->df[points->count] = df;
    points->weight[points->count++] = weight;
}

static void add_gauss_points(const binner_t *binner, size_t b, fid_points_t *points)
{
    const bin_t *bin = &binner->bins[b];
    size_t place = b / binner->classes;
    double df =
        binner->place_of_class ? bin->weight / bin->inverse_df : binner->sample->span.df_low;
    double offsets[2], weights[2], centre = binner->lowest_bin + (double)place;
    size_t count =
        fid_gauss_pair(bin->weight, bin->first, bin->second, bin->third, offsets, weights);
    for (size_t k = 0; k < count; k++)
        add_point(points, from_scale(binner, centre + offsets[k]), df, weights[k]);
}

static fid_status_t make_room(fid_points_t *points, size_t most, const fid_work_t *work)
{
    most++; /* for the censored rows */
    points->position = FID_TAKE(work->scratch, double, fid_padded(most));
    points->df = FID_TAKE(work->scratch, double, fid_padded(most));
    points->weight = FID_TAKE(work->scratch, double, fid_padded(most));
    return fid_work_memory(work);
}

/* Only classes with rows get bins, so one odd df costs one class. */
static fid_status_t find_classes(binner_t *binner, const fid_work_t *work)
{
    const fid_sample_t *sample = binner->sample;
    double ends[] = {sample->span.df_low, sample->span.df_high}, scaled[FID_BLOCK];
    df_scale(binner->kernel, ends, 2, scaled);
    binner->lowest_class = scaled[0];
    size_t most = class_of(binner, scaled[1]) + 2;
    uint32_t *places = binner->place_of_class = FID_ZEROED(work->scratch, uint32_t, most);
    FID_TRY(fid_work_memory(work));
    for (size_t first = 0; first < sample->rows; first += FID_BLOCK) {
        size_t count = fid_min_size(FID_BLOCK, sample->rows - first);
        df_scale(binner->kernel, sample->df.values + first, count, scaled);
        for (size_t i = 0; i < count; i++)
            if (!isnan(sample->position[first + i]))
                places[class_of(binner, scaled[i])] = 1;
    }
    binner->classes = 0;
    for (size_t k = 0; k < most; k++)
        places[k] = places[k] ? (uint32_t)binner->classes++ : 0;
    return fid_work_time(work);
}

static fid_status_t plan_bins(fid_binning_t binning, const fid_work_t *work, binner_t *binner)
{
    fid_span_t span = binner->sample->span;
    binner->width = binning.width * FID_OFF_ROUND;
    binner->class_width = binning.df_width;
    binner->even_bins = ceil(binning.reach / binner->width) + 0.5;
    binner->lowest_bin = rint(to_scale(binner, span.low));
    binner->classes = 1;
    if (span.df_low < span.df_high)
        FID_TRY(find_classes(binner, work));
    binner->count =
        (size_t)(rint(to_scale(binner, span.high)) - binner->lowest_bin + 1) * binner->classes;
    binner->tasks =
        fid_min_size(MAX_TASKS, binner->sample->rows / (TASK_ROWS + 16 * binner->count) + 1);
    return FID_OK;
}

static fid_status_t bin_rows(binner_t binner, const fid_work_t *work, fid_points_t *points)
{
    binner.bins = FID_ZEROED(work->scratch, bin_t, binner.tasks * binner.count);
    FID_TRY(fid_work_memory(work));
    fid_host_parallel(work->host, binner.tasks, add_task, &binner);
    FID_TRY(fid_work_time(work));
    FID_TRY(make_room(points, 2 * merge_tasks(&binner), work));
    for (size_t b = 0; b < binner.count; b++)
        if (binner.bins[b].weight > 0)
            add_gauss_points(&binner, b, points);
    return FID_OK;
}

static fid_status_t copy_rows(const fid_sample_t *sample, const fid_kernel_t *kernel,
                              const fid_work_t *work, fid_points_t *points)
{
    double *position = FID_TAKE(work->scratch, double, sample->rows);
    fid_ranked_t *ranked = FID_TAKE(work->scratch, fid_ranked_t, sample->used);
    FID_TRY(make_room(points, sample->used, work));
    for (size_t row = 0; row < sample->rows; row++)
        position[row] = fid_kernel_position(kernel, sample->position[row]);
    size_t count = 0;
    FID_TRY(fid_rank(position, sample->rows, work, ranked, &count));
    for (size_t i = 0; i < count; i++)
        add_point(points, ranked[i].value, fid_column_at(sample->df, ranked[i].row, 1),
                  fid_column_at(sample->weight, ranked[i].row, 1));
    return FID_OK;
}

static void insert_unseen(fid_points_t *points, const fid_kernel_t *kernel)
{
    size_t place = points->count++;
    for (; place > 0 && points->position[place - 1] > kernel->unseen; place--) {
        points->position[place] = points->position[place - 1];
        points->df[place] = points->df[place - 1];
        points->weight[place] = points->weight[place - 1];
    }
    points->position[place] = kernel->unseen;
    points->df[place] = kernel->df;
    points->weight[place] = kernel->censored;
    points->total += kernel->censored;
}

fid_status_t fid_points_make(const fid_sample_t *sample, const fid_kernel_t *kernel,
                             fid_binning_t binning, const fid_work_t *work, fid_points_t *points)
{
    *points = (fid_points_t){.total = sample->total};
    binner_t binner = {.sample = sample, .kernel = kernel, .host = work->host};
    if (sample->used > binning.exact_rows)
        FID_TRY(plan_bins(binning, work, &binner));
    /* Across a wide range of df there may be far more bins than rows to put in them. */
    bool binned =
        binner.classes == 1 || (binner.classes > 1 && binner.count < 4 * sample->used + 65536);
    FID_TRY(binned ? bin_rows(binner, work, points) : copy_rows(sample, kernel, work, points));
    if (!isnan(kernel->unseen))
        insert_unseen(points, kernel);
    points->padded = fid_padded(points->count);
    for (size_t i = points->count; i < points->padded; i++) {
        points->position[i] = points->position[i - 1];
        points->df[i] = points->df[i - 1];
        points->weight[i] = 0;
    }
    return FID_OK;
}

/* The position of the row with this many before it. */
static double row_at(const fid_points_t *points, double before)
{
    size_t i = 0;
    for (double left = before + 0.5; i + 1 < points->count && left > points->weight[i];)
        left -= points->weight[i++];
    return points->position[i];
}

double fid_points_quantile(const fid_points_t *points, double share)
{
    double place = share * (points->total - 1), before = floor(place), low = row_at(points, before);
    return low + (place - before) * (row_at(points, before + 1) - low);
}
